/* The themes that take several moves. In the comments, the "target" is the square where the
 * solver's second move lands. */
#include "tactics/patterns.h"

static bool is_slider(pt_role role)
{
    return role >= PT_BISHOP && role <= PT_QUEEN;
}

/* The squares that the second move passes over. */
static pt_bitboard crossed(const pt_tactic *t)
{
    return pt_between[pt_origin(t, PT_SECOND)][pt_landing(t, PT_SECOND)];
}

/* The piece on the target that the second move takes. En passant takes none there. */
static pt_role role_on_target(const pt_tactic *t)
{
    return pt_move_kind(t->moves[PT_SECOND]) == PT_MOVE_EN_PASSANT ? PT_NO_ROLE
                                                                   : pt_victim(t, PT_SECOND);
}

static bool same_piece_moves_twice(const pt_tactic *t)
{
    return pt_origin(t, PT_SECOND) == pt_landing(t, PT_FIRST);
}

static bool piece_attacks(const pt_position *pos, pt_square piece, pt_square square)
{
    return pt_attacks_from(pos, piece) & pt_bit(square);
}

static void advance_one_move(pt_tactic *t)
{
    t->pos += 2;
    t->moves += 2;
    t->earlier += 2;
    t->count -= 2;
}

pt_bitboard pt_skewer(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    pt_bitboard front = crossed(t) & pt_bit(pt_origin(t, PT_REPLY));
    bool fits = front && role_on_target(t) && !pt_takes_mover(t, PT_SECOND) &&
                pt_role_value(role_on_target(t)) < pt_role_value(pt_mover(t, PT_REPLY)) &&
                pt_is_unsafe(pt_before(t, PT_SECOND), target) && !pt_gives_mate(t, PT_SECOND);
    return fits ? front | pt_bit(target) : 0;
}

pt_bitboard pt_discovered_capture(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    bool fits = (crossed(t) & pt_bit(pt_origin(t, PT_FIRST))) && pt_victim(t, PT_SECOND) &&
                !pt_takes_mover(t, PT_SECOND) && !same_piece_moves_twice(t) &&
                target != pt_landing(t, PT_FIRST) && !pt_castling(t);
    return fits ? pt_bit(pt_origin(t, PT_SECOND)) | pt_bit(target) : 0;
}

pt_bitboard pt_discovered_attack(const pt_tactic *t)
{
    bool has_recaptured = false;
    for (pt_tactic rest = *t;; advance_one_move(&rest)) {
        pt_bitboard found = pt_discovered_check(&rest);
        if (found || rest.count <= PT_SECOND)
            return found;
        has_recaptured |= pt_takes_mover(&rest, PT_SECOND);
        if (!has_recaptured && (found = pt_discovered_capture(&rest)))
            return found;
    }
}

pt_bitboard pt_hanging_piece(const pt_tactic *t)
{
    pt_role victim = pt_victim(t, PT_FIRST);
    pt_square square = pt_landing(t, PT_FIRST);
    if (victim <= PT_PAWN || !pt_is_loose(t->pos, square))
        return 0;
    bool is_recapture = t->earlier && pt_takes_mover(t, PT_FIRST) &&
                        pt_role_value(pt_victim(t, PT_PREVIOUS)) >= pt_role_value(victim);
    bool keeps_it =
        t->count <= PT_SECOND || pt_lead_after(t, PT_SECOND) >= pt_lead_after(t, PT_FIRST);
    return pt_bit_if(!is_recapture && keeps_it, square);
}

pt_bitboard pt_sacrifice(const pt_tactic *t)
{
    int start = pt_lead_after(t, PT_PREVIOUS);
    pt_bitboard found = 0;
    for (int ply = PT_SECOND; ply < (int)t->count; ply += 2) {
        if (pt_move_promotion(t->moves[ply - 1]))
            return 0;
        if (!found && pt_lead_after(t, ply) <= start - PT_LEAST_SACRIFICE)
            found = pt_bit(pt_landing(t, ply - 1));
    }
    return found;
}

static bool is_trapped(const pt_position *pos, pt_square square)
{
    if (!pt_is_unsafe(pos, square) || pt_checkers(pos) || pt_pinner(pos, square) != PT_NO_SQUARE)
        return false;
    pt_bitboard escapes = pt_attacks_from(pos, square) & ~pos->by_color[pos->turn];
    while (escapes) {
        pt_square to = pt_pop_lsb(&escapes);
        pt_position after = *pos;
        pt_play(&after, pt_move_of(square, to, PT_MOVE_NORMAL));
        if (pt_value_at(pos, to) >= pt_value_at(pos, square) || !pt_is_unsafe(&after, to))
            return false;
    }
    return true;
}

pt_bitboard pt_trapped_piece(const pt_tactic *t)
{
    const pt_position *pos = pt_before(t, PT_REPLY);
    pt_square square =
        pt_takes_mover(t, PT_SECOND) ? pt_origin(t, PT_REPLY) : pt_landing(t, PT_SECOND);
    /* The reply may have promoted a pawn, or brought a rook there by castling. */
    bool was_there = role_on_target(t) > PT_PAWN && pt_role_at(pos, square) == role_on_target(t);
    return pt_bit_if(was_there && is_trapped(pos, square), square);
}

pt_bitboard pt_attraction(const pt_tactic *t)
{
    pt_square square = pt_landing(t, PT_FIRST);
    if (!pt_takes_mover(t, PT_REPLY) || pt_mover(t, PT_REPLY) < PT_ROOK ||
        !piece_attacks(pt_after(t, PT_SECOND), pt_landing(t, PT_SECOND), square))
        return 0;
    bool is_taken = t->count > PT_THIRD && pt_landing(t, PT_THIRD) == square;
    return is_taken || pt_mover(t, PT_REPLY) == PT_KING ? pt_bit(pt_origin(t, PT_REPLY)) : 0;
}

/* Whether the first move takes so little that it offers its piece, rather than exchanges it. */
static bool is_offer(const pt_tactic *t)
{
    static const pt_role least_mover[] = {
        [PT_NO_ROLE] = PT_PAWN, [PT_PAWN] = PT_KNIGHT, [PT_KNIGHT] = PT_ROOK,
        [PT_BISHOP] = PT_ROOK,  [PT_ROOK] = PT_KING,   [PT_QUEEN] = PT_ROLES};
    return pt_mover(t, PT_FIRST) >= least_mover[pt_victim(t, PT_FIRST)];
}

pt_bitboard pt_deflection(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    bool promotes = pt_move_promotion(t->moves[PT_SECOND]);
    if ((!role_on_target(t) && !promotes) || pt_takes_mover(t, PT_SECOND) ||
        target == pt_landing(t, PT_FIRST) || !is_offer(t) ||
        pt_role_value(role_on_target(t)) > pt_role_value(pt_mover(t, PT_SECOND)) ||
        !(pt_takes_mover(t, PT_REPLY) || pt_gives_check(t, PT_FIRST)))
        return 0;
    const pt_position *pos = pt_before(t, PT_REPLY);
    pt_square defender = pt_origin(t, PT_REPLY);
    bool defended = piece_attacks(pos, defender, target) ||
                    (promotes && pt_file_of(defender) == pt_file_of(target) &&
                     piece_attacks(pos, defender, pt_origin(t, PT_SECOND)));
    bool defends = piece_attacks(pt_after(t, PT_REPLY), pt_landing(t, PT_REPLY), target);
    return defended && !defends ? pt_bit(defender) | pt_bit(target) : 0;
}

/* The defender of the target whose line PLY blocks, or 0. */
static pt_bitboard blocked_defender(const pt_tactic *t, int ply)
{
    pt_square target = pt_landing(t, PT_SECOND);
    pt_square block = pt_landing(t, ply);
    return pt_attackers_of(pt_before(t, ply), target, pt_opponent(pt_solver(t))) &
           pt_ray[target][block] & ~pt_between[target][block] & ~pt_bit(block);
}

pt_bitboard pt_interference(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    if (!role_on_target(t) || pt_takes_mover(t, PT_SECOND))
        return 0;
    pt_bitboard defenders = blocked_defender(t, PT_FIRST) | blocked_defender(t, PT_REPLY);
    bool fits = defenders && pt_is_loose(pt_before(t, PT_SECOND), target);
    return fits ? defenders | pt_bit(target) : 0;
}

/* Whether the first two plies have nothing to do with the capture that follows them. */
static bool is_capture_after_aside(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    return pt_victim(t, PT_SECOND) && pt_landing(t, PT_FIRST) != target &&
           !piece_attacks(pt_before(t, PT_REPLY), pt_origin(t, PT_REPLY), target);
}

pt_bitboard pt_delayed_recapture(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    bool fits = t->earlier && pt_landing(t, PT_PREVIOUS) == target && pt_victim(t, PT_PREVIOUS) &&
                is_capture_after_aside(t) && pt_is_legal(t->pos, t->moves[PT_SECOND]);
    return pt_bit_if(fits, target);
}

/* Lichess judges a puzzle by the first such capture alone. */
pt_bitboard pt_intermezzo(const pt_tactic *t)
{
    for (pt_tactic rest = *t; rest.count > PT_SECOND; advance_one_move(&rest))
        if (is_capture_after_aside(&rest))
            return pt_delayed_recapture(&rest);
    return 0;
}

pt_bitboard pt_clearance(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    pt_square landing = pt_landing(t, PT_FIRST);
    bool fits = ((crossed(t) | pt_bit(target)) & pt_bit(pt_origin(t, PT_FIRST))) &&
                is_slider(pt_mover(t, PT_SECOND)) && !pt_victim(t, PT_SECOND) &&
                !same_piece_moves_twice(t) && !pt_promotion(t) && landing != target &&
                (!pt_victim(t, PT_FIRST) || pt_is_unsafe(pt_after(t, PT_FIRST), landing)) &&
                !pt_gives_check(t, PT_REPLY) &&
                !(pt_gives_check(t, PT_SECOND) && pt_mover(t, PT_REPLY) == PT_KING);
    return fits ? pt_bit(pt_origin(t, PT_SECOND)) | pt_bit(target) : 0;
}

pt_bitboard pt_x_ray_attack(const pt_tactic *t)
{
    pt_bitboard screen = crossed(t) & pt_bit(pt_origin(t, PT_REPLY));
    bool fits = screen && pt_takes_mover(t, PT_REPLY) && pt_takes_mover(t, PT_SECOND) &&
                pt_mover(t, PT_REPLY) != PT_KING;
    return fits ? screen | pt_bit(pt_origin(t, PT_SECOND)) : 0;
}

pt_bitboard pt_capturing_defender(const pt_tactic *t)
{
    pt_square target = pt_landing(t, PT_SECOND);
    if (!pt_victim(t, PT_FIRST) || !piece_attacks(t->pos, pt_landing(t, PT_FIRST), target) ||
        same_piece_moves_twice(t) || pt_gives_check(t, PT_FIRST) || pt_checkers(t->pos))
        return 0;
    pt_role taker = pt_mover(t, PT_SECOND);
    bool wins_it = role_on_target(t) && taker != PT_KING && !pt_takes_mover(t, PT_SECOND) &&
                   pt_role_value(role_on_target(t)) <= pt_role_value(taker) &&
                   pt_is_loose(pt_before(t, PT_SECOND), target);
    return pt_bit_if(wins_it || pt_gives_mate(t, PT_SECOND), target);
}
