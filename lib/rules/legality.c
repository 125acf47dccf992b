/* Tests single moves for legality without generating all moves. It works backwards from the target
 * square, which is what reading SAN needs. */
#include "base/assert.h"
#include "rules/variant_moves.h"

pt_bitboard pt_movers_to(const pt_position *pos, pt_square target)
{
    pt_color us = pos->turn;
    pt_color them = pt_opponent(us);
    pt_bitboard bit = pt_bit(target);
    pt_bitboard occupied = pt_occupied(pos);
    if (pos->by_color[us] & bit)
        return 0;
    pt_bitboard movers = pt_attackers(pos, target, us, occupied);
    if (occupied & bit)
        return movers;

    if (target != pos->ep_square)
        movers &= ~pos->by_role[PT_PAWN];
    pt_bitboard behind = pt_forward(them, bit);
    if (pt_variants[pos->variant].double_step)
        behind |= pt_forward(them, behind & ~occupied) & pt_double_step_ranks(us);
    return movers | (behind & pt_pieces(pos, us, PT_PAWN));
}

pt_bitboard pt_king_attackers_after(const pt_position *pos, pt_square from, pt_square to)
{
    pt_square king = pt_role_at(pos, from) == PT_KING ? to : pt_king(pos, pos->turn);
    pt_bitboard occupied = (pt_occupied(pos) & ~pt_bit(from)) | pt_bit(to);
    return pt_attackers(pos, king, pt_opponent(pos->turn), occupied) & ~pt_bit(to);
}

pt_bitboard pt_en_passant_capturers(const pt_position *pos)
{
    if (pos->ep_square == PT_NO_SQUARE)
        return 0;
    pt_color them = pt_opponent(pos->turn);
    pt_bitboard victim = pt_bit(pos->ep_square ^ 8);
    pt_bitboard near = pt_pawn_attacks[them][pos->ep_square] & pt_pieces(pos, pos->turn, PT_PAWN);
    pt_bitboard capturers = 0;
    while (near) {
        pt_bitboard capturer = pt_bit(pt_pop_lsb(&near));
        pt_bitboard occupied = (pt_occupied(pos) ^ capturer ^ victim) | pt_bit(pos->ep_square);
        pt_move move = pt_move_of(pt_lsb(capturer), pos->ep_square, PT_MOVE_EN_PASSANT);
        if (pt_has_general_moves(pos->variant)
                ? pt_is_legal(pos, move)
                : !(pt_attackers(pos, pt_king(pos, pos->turn), them, occupied) & ~victim))
            capturers |= capturer;
    }
    return capturers;
}

static void add_if_safe(const pt_position *pos, pt_square from, pt_square to, pt_move_list *list)
{
    bool pawn = pt_role_at(pos, from) == PT_PAWN;
    if (pawn && to == pos->ep_square && pt_file_of(from) != pt_file_of(to)) {
        if (pt_en_passant_capturers(pos) & pt_bit(from))
            list->moves[list->count++] = pt_move_of(from, to, PT_MOVE_EN_PASSANT);
        return;
    }
    if (pt_king_attackers_after(pos, from, to))
        return;
    if (!pawn || !(pt_bit(to) & PT_BACK_RANKS)) {
        list->moves[list->count++] = pt_move_of(from, to, PT_MOVE_NORMAL);
        return;
    }

    for (unsigned role = PT_QUEEN; role >= pt_variants[pos->variant].lowest_promotion; role--)
        list->moves[list->count++] = pt_move_of(from, to, role);
}

void pt_legal_moves_between(const pt_position *pos, pt_bitboard origins, pt_bitboard targets,
                            pt_move_list *list)
{
    list->count = 0;
    if (pt_has_general_moves(pos->variant)) {
        list->count = pt_variant_moves_between(pos, origins, targets, list->moves);
        return;
    }
    while (targets) {
        pt_square to = pt_pop_lsb(&targets);
        for (pt_bitboard movers = pt_movers_to(pos, to) & origins; movers;)
            add_if_safe(pos, pt_pop_lsb(&movers), to, list);
    }
}

/* Whether the king has a legal move. It usually has, and that is much quicker to find out than
 * generating all moves. */
static bool king_can_step(const pt_position *pos)
{
    pt_square king = pt_king(pos, pos->turn);
    for (pt_bitboard steps = pt_pseudo_attacks[PT_KING][king] & ~pos->by_color[pos->turn]; steps;)
        if (!pt_king_attackers_after(pos, king, pt_pop_lsb(&steps)))
            return true;
    return false;
}

/* Whether a pawn that cannot be pinned has a free square ahead, and the king is not in check. */
static bool pawn_can_step(const pt_position *pos)
{
    const pt_square king = pt_king(pos, pos->turn);
    const pt_bitboard pawns =
        pt_pieces(pos, pos->turn, PT_PAWN) & ~pt_pseudo_attacks[PT_QUEEN][king];
    return (pt_forward(pos->turn, pawns) & ~pt_occupied(pos)) && !pt_checkers(pos);
}

bool pt_has_legal_move(const pt_position *pos)
{
    if (pt_has_general_moves(pos->variant))
        return pt_variant_has_legal_move(pos);
    return (pt_is_chess(pos->variant) && (pawn_can_step(pos) || king_can_step(pos))) ||
           pt_count_legal_moves(pos) > 0;
}

bool pt_is_mated(const pt_position *pos)
{
    PT_ASSERT(pt_checkers(pos));
    if (pt_has_general_moves(pos->variant))
        return !pt_variant_is_over(pos) && !pt_variant_has_legal_move(pos);
    if (king_can_step(pos))
        return false;
    pt_square king = pt_king(pos, pos->turn);
    pt_bitboard checker = pt_checkers(pos);
    pt_bitboard defences = checker | pt_between[king][pt_lsb(checker)];
    if (pos->ep_square != PT_NO_SQUARE)
        defences |= pt_bit(pos->ep_square);
    pt_move_list list;
    pt_legal_moves_between(pos, PT_ALL_SQUARES, defences, &list);
    return list.count == 0;
}

pt_castle pt_try_castle(const pt_position *pos, bool is_short)
{
    pt_color us = pos->turn;
    pt_square king = pt_king(pos, us);
    pt_bitboard west = pt_bit(king) - 1;
    pt_bitboard rook = pos->castling & pt_relative_rank(us, 0) & (is_short ? ~west : west);
    const bool is_general = pt_has_general_moves(pos->variant);
    if (!rook || (is_general && pt_variant_is_over(pos)))
        return (pt_castle){.status = PT_CASTLE_NO_RIGHT};

    pt_move move = pt_move_of(king, pt_lsb(rook), PT_MOVE_CASTLE);
    pt_square king_target = pt_castle_king_target(move);
    pt_square rook_target = pt_castle_rook_target(move);
    pt_bitboard king_path = pt_between[king][king_target] | pt_bit(king_target);
    pt_bitboard rook_path = pt_between[pt_lsb(rook)][rook_target] | pt_bit(rook_target);
    pt_bitboard others = pt_occupied(pos) & ~rook & ~pt_bit(king);
    pt_bitboard blockers = (king_path | rook_path) & others;
    if (blockers)
        return (pt_castle){PT_CASTLE_BLOCKED, move, pt_lsb(blockers), PT_NO_SQUARE};

    pt_bitboard attackers = pt_checkers(pos);
    if (attackers)
        return (pt_castle){PT_CASTLE_IN_CHECK, move, king, pt_lsb(attackers)};
    /* OTHERS lacks the rook, because in Chess960 the rook may have shielded the king's target. */
    while (king_path) {
        pt_square square = pt_pop_lsb(&king_path);
        attackers = is_general ? pt_variant_checkers_on(pos, square, others | pt_bit(rook_target))
                               : pt_attackers(pos, square, pt_opponent(us), others);
        if (attackers)
            return (pt_castle){PT_CASTLE_ATTACKED, move, square, pt_lsb(attackers)};
    }
    return (pt_castle){PT_CASTLE_ALLOWED, move, PT_NO_SQUARE, PT_NO_SQUARE};
}

bool pt_is_legal(const pt_position *pos, pt_move move)
{
    if (move == PT_NULL_MOVE)
        return !pt_checkers(pos) &&
               !(pt_has_general_moves(pos->variant) && pt_variant_is_over(pos));
    if (pt_move_drop(move))
        return move == pt_drop_of(pt_move_drop(move), pt_move_to(move)) &&
               (pt_drop_targets(pos, pt_move_drop(move)) & pt_bit(pt_move_to(move)));
    if (pt_move_kind(move) == PT_MOVE_CASTLE) {
        pt_castle castle = pt_try_castle(pos, pt_castle_is_short(move));
        return castle.status == PT_CASTLE_ALLOWED && castle.move == move;
    }
    pt_move_list list;
    pt_legal_moves_between(pos, pt_bit(pt_move_from(move)), pt_bit(pt_move_to(move)), &list);
    for (size_t i = 0; i < list.count; i++)
        if (list.moves[i] == move)
            return true;
    return false;
}
