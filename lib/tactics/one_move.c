/* The themes that one move shows. */
#include "tactics/patterns.h"

static pt_bitboard landing_if(const pt_tactic *t, bool condition)
{
    return pt_bit_if(condition, pt_landing(t, PT_FIRST));
}

/* Whether a pawn moves to RANK or further, counted from 0 and from its own side. */
static bool pawn_reaches(const pt_tactic *t, unsigned rank)
{
    return pt_role_at(t->pos, pt_origin(t, PT_FIRST)) == PT_PAWN &&
           (pt_rank_of(pt_landing(t, PT_FIRST)) ^ (7 * pt_solver(t))) >= rank;
}

pt_bitboard pt_advanced_pawn(const pt_tactic *t)
{
    return landing_if(t, pawn_reaches(t, 6));
}

pt_bitboard pt_castling(const pt_tactic *t)
{
    return landing_if(t, pt_move_kind(t->moves[PT_FIRST]) == PT_MOVE_CASTLE);
}

pt_bitboard pt_en_passant(const pt_tactic *t)
{
    return landing_if(t, pt_move_kind(t->moves[PT_FIRST]) == PT_MOVE_EN_PASSANT);
}

pt_bitboard pt_promotion(const pt_tactic *t)
{
    return landing_if(t, pt_move_promotion(t->moves[PT_FIRST]));
}

/* Where a rook or a bishop mates, a queen would have mated too. */
pt_bitboard pt_under_promotion(const pt_tactic *t)
{
    pt_role role = pt_move_promotion(t->moves[PT_FIRST]);
    bool is_slider = role == PT_BISHOP || role == PT_ROOK;
    return landing_if(t, role == PT_KNIGHT || (is_slider && !pt_gives_mate(t, PT_FIRST)));
}

pt_bitboard pt_double_check(const pt_tactic *t)
{
    pt_bitboard checkers = pt_checkers(pt_after(t, PT_FIRST));
    return pt_more_than_one(checkers) ? checkers : 0;
}

pt_bitboard pt_discovered_check(const pt_tactic *t)
{
    pt_bitboard checkers = pt_checkers(pt_after(t, PT_FIRST));
    return checkers & pt_bit(pt_landing(t, PT_FIRST)) ? 0 : checkers;
}

pt_bitboard pt_quiet_move(const pt_tactic *t)
{
    const pt_position *pos = pt_after(t, PT_FIRST);
    pt_bitboard attacked = pt_attacks_from(pos, pt_landing(t, PT_FIRST)) & pos->by_color[pos->turn];
    return landing_if(t, !attacked && !pt_victim(t, PT_FIRST) && pt_mover(t, PT_FIRST) != PT_KING &&
                             !pawn_reaches(t, 5) && !pt_checkers(pos) && !pt_checkers(t->pos));
}

pt_bitboard pt_fork_targets(const pt_tactic *t)
{
    const pt_position *pos = pt_after(t, PT_FIRST);
    pt_square forker = pt_landing(t, PT_FIRST);
    pt_bitboard attacked =
        pt_attacks_from(pos, forker) & pos->by_color[pos->turn] & ~pos->by_role[PT_PAWN];
    if (!pt_more_than_one(attacked) || pt_role_at(pos, forker) == PT_KING)
        return 0;
    pt_bitboard targets = 0;
    while (attacked) {
        pt_square square = pt_pop_lsb(&attacked);
        if (pt_value_at(pos, square) > pt_value_at(pos, forker) ||
            (!(pt_attacks_from(pos, square) & pt_bit(forker)) && pt_is_loose(pos, square)))
            targets |= pt_bit(square);
    }
    return pt_more_than_one(targets) ? targets : 0;
}

pt_bitboard pt_fork(const pt_tactic *t)
{
    pt_bitboard targets = pt_fork_targets(t);
    return targets && !pt_is_unsafe(pt_after(t, PT_FIRST), pt_landing(t, PT_FIRST)) ? targets : 0;
}

/* The squares to which the piece on SQUARE could move if it were not pinned. */
static pt_bitboard unpinned_moves(const pt_position *pos, pt_square square)
{
    pt_color owner = pt_color_at(pos, square);
    pt_bitboard attacks = pt_attacks_from(pos, square);
    if (pt_role_at(pos, square) != PT_PAWN)
        return attacks & ~pos->by_color[owner];
    return (attacks & pos->by_color[pt_opponent(owner)]) |
           (pt_forward(owner, pt_bit(square)) & ~pt_occupied(pos));
}

static bool pin_matters(const pt_position *pos, pt_square pinned, pt_square pinner)
{
    int value = pt_value_at(pos, pinned);
    if (value > pt_value_at(pos, pinner))
        return true;
    pt_square king = pt_king(pos, pt_color_at(pos, pinned));
    pt_bitboard moves = unpinned_moves(pos, pinned);
    pt_bitboard forbidden = moves & ~pt_ray[king][pinned];
    for (pt_bitboard captures = forbidden & pt_occupied(pos); captures;) {
        pt_square square = pt_pop_lsb(&captures);
        if (pt_value_at(pos, square) > value || pt_is_loose(pos, square))
            return true;
    }
    return forbidden && !(moves & pt_bit(pinner)) && pt_is_loose(pos, pinned);
}

pt_bitboard pt_pins_that_matter(const pt_position *pos, pt_color owner)
{
    pt_square king = pt_king(pos, owner);
    pt_bitboard found = 0;
    for (pt_bitboard snipers = pt_snipers(pos, king, pt_opponent(owner)); snipers;) {
        pt_square sniper = pt_pop_lsb(&snipers);
        pt_bitboard blockers = pt_between[king][sniper] & pt_occupied(pos);
        if (!pt_more_than_one(blockers) && (blockers & pos->by_color[owner]) &&
            pin_matters(pos, pt_lsb(blockers), sniper))
            found |= blockers;
    }
    return found;
}

pt_bitboard pt_pin(const pt_tactic *t)
{
    return pt_pins_that_matter(pt_after(t, PT_FIRST), pt_opponent(pt_solver(t)));
}

pt_theme pt_endgame_of(const pt_position *pos)
{
    static const pt_theme of_role[] = {[PT_KNIGHT] = PT_KNIGHT_ENDGAME,
                                       [PT_BISHOP] = PT_BISHOP_ENDGAME,
                                       [PT_ROOK] = PT_ROOK_ENDGAME,
                                       [PT_QUEEN] = PT_QUEEN_ENDGAME};
    const pt_bitboard *roles = pos->by_role;
    pt_bitboard pieces = pt_occupied(pos) & ~roles[PT_PAWN] & ~roles[PT_KING];
    if (!pieces)
        return PT_PAWN_ENDGAME;
    pt_role role = pt_role_at(pos, pt_lsb(pieces));
    if (pieces == roles[role])
        return of_role[role];
    bool has_minor = roles[PT_KNIGHT] | roles[PT_BISHOP];
    return has_minor || pt_more_than_one(roles[PT_QUEEN]) ? PT_THEMES : PT_QUEEN_ROOK_ENDGAME;
}

pt_bitboard pt_endgame(const pt_tactic *t)
{
    return landing_if(t, pt_endgame_of(t->pos) == t->theme &&
                             pt_endgame_of(pt_after(t, PT_FIRST)) == t->theme);
}
