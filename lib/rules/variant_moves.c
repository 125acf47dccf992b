#include "rules/variant_moves.h"

pt_bitboard pt_drop_targets(const pt_position *pos, pt_role role)
{
    if (!pos->state.pockets[pos->turn][role])
        return 0;
    pt_bitboard targets = ~pt_occupied(pos) & (role == PT_PAWN ? ~PT_BACK_RANKS : PT_ALL_SQUARES);
    for (pt_bitboard checkers = pt_checkers(pos); checkers;)
        targets &= pt_between[pt_king(pos, pos->turn)][pt_pop_lsb(&checkers)];
    return targets;
}

/* The targets of the pseudo-legal moves of the pawn on FROM. */
static pt_bitboard pawn_targets(const pt_position *pos, pt_square from)
{
    pt_color us = pos->turn;
    pt_bitboard empty = ~pt_occupied(pos);
    pt_bitboard steps = pt_forward(us, pt_bit(from)) & empty;
    if (pt_bit(from) & pt_double_step_ranks(us))
        steps |= pt_forward(us, steps) & empty;
    pt_bitboard en_passant = pos->ep_square == PT_NO_SQUARE ? 0 : pt_bit(pos->ep_square);
    return steps | (pt_pawn_attacks[us][from] & (~empty | en_passant));
}

PT_HOT_INLINE bool leaves_king_attacked(const pt_position *pos, pt_move move)
{
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    pt_square king = pt_role_at(pos, from) == PT_KING ? to : pt_king(pos, pos->turn);
    pt_bitboard victim = pt_bit(pt_move_kind(move) == PT_MOVE_EN_PASSANT ? to ^ 8 : to);
    pt_bitboard occupied = (pt_occupied(pos) & ~pt_bit(from) & ~victim) | pt_bit(to);
    return pt_attackers(pos, king, pt_opponent(pos->turn), occupied) & ~victim;
}

PT_HOT_INLINE bool is_allowed(const pt_position *pos, pt_move move)
{
    const pt_variant_rules *rules = &pt_variants[pos->variant];
    return !(pt_has_ordinary_king(pos) && leaves_king_attacked(pos, move)) &&
           !(rules->forbids && rules->forbids(pos, move));
}

/* Adds the legal moves among those of a pawn from FROM to TO. Returns the new end of the list. */
static pt_move *add_pawn_move(const pt_position *pos, pt_square from, pt_square to, pt_move *end)
{
    const pt_variant_rules *rules = &pt_variants[pos->variant];
    if (!(pt_bit(to) & PT_BACK_RANKS)) {
        bool en_passant = to == pos->ep_square && pt_file_of(from) != pt_file_of(to);
        pt_move move = pt_move_of(from, to, en_passant ? PT_MOVE_EN_PASSANT : PT_MOVE_NORMAL);
        if (is_allowed(pos, move))
            *end++ = move;
        return end;
    }
    for (unsigned role = PT_QUEEN + rules->king_promotion; role >= rules->lowest_promotion;
         role--) {
        pt_move move = pt_move_of(from, to, role == PT_KING ? PT_MOVE_KING_PROMOTION : role);
        if (is_allowed(pos, move))
            *end++ = move;
    }
    return end;
}

size_t pt_variant_moves_between(const pt_position *pos, pt_bitboard origins, pt_bitboard targets,
                                pt_move *moves)
{
    if (pt_variant_is_over(pos))
        return 0;
    pt_move *end = moves;
    targets &= ~pos->by_color[pos->turn];
    for (origins &= pos->by_color[pos->turn]; origins;) {
        pt_square from = pt_pop_lsb(&origins);
        pt_role role = pt_role_at(pos, from);
        pt_bitboard reached = role == PT_PAWN ? pawn_targets(pos, from)
                                              : pt_attacks(pos, role, from, pt_occupied(pos));
        for (reached &= targets; reached;) {
            pt_square to = pt_pop_lsb(&reached);
            if (role == PT_PAWN)
                end = add_pawn_move(pos, from, to, end);
            else if (is_allowed(pos, pt_move_of(from, to, PT_MOVE_NORMAL)))
                *end++ = pt_move_of(from, to, PT_MOVE_NORMAL);
        }
    }
    return (size_t)(end - moves);
}

/* Adds the legal moves that pt_variant_moves_between leaves out, and returns their number. */
static size_t add_castling_and_drops(const pt_position *pos, pt_move *moves)
{
    size_t count = 0;
    for (int is_short = 0; is_short <= 1; is_short++) {
        pt_castle castle = pt_try_castle(pos, is_short);
        if (castle.status == PT_CASTLE_ALLOWED)
            moves[count++] = castle.move;
    }
    for (pt_role role = PT_PAWN; role <= PT_QUEEN; role++)
        for (pt_bitboard targets = pt_drop_targets(pos, role); targets;)
            moves[count++] = pt_drop_of(role, pt_pop_lsb(&targets));
    return count;
}

size_t pt_variant_legal_moves(const pt_position *pos, pt_move *moves)
{
    size_t count = pt_variant_moves_between(pos, PT_ALL_SQUARES, PT_ALL_SQUARES, moves);
    return count + add_castling_and_drops(pos, moves + count);
}

bool pt_variant_has_legal_move(const pt_position *pos)
{
    pt_move moves[PT_MAX_MOVES];
    for (pt_bitboard pieces = pos->by_color[pos->turn]; pieces;)
        if (pt_variant_moves_between(pos, pt_bit(pt_pop_lsb(&pieces)), PT_ALL_SQUARES, moves))
            return true;
    return add_castling_and_drops(pos, moves) > 0;
}
