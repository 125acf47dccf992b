/* Atomic: a capture removes the capturer, the victim, and all pieces but pawns on the eight squares
 * around. Blowing up the other king wins. */
#include "rules/variant_hooks.h"

bool pt_atomic_is_over(const pt_position *pos)
{
    return !pt_more_than_one(pos->by_role[PT_KING]);
}

bool pt_atomic_has_right_kings(const pt_position *pos)
{
    return pos->by_role[PT_KING] && !pt_more_than_one(pt_pieces(pos, PT_WHITE, PT_KING)) &&
           !pt_more_than_one(pt_pieces(pos, PT_BLACK, PT_KING));
}

/* A king that touches the other cannot be captured, since that would blow up both. Nor is a king in
 * check once the other has been blown up. */
pt_bitboard pt_atomic_checkers_on(const pt_position *pos, pt_square square, pt_bitboard occupied)
{
    pt_color them = pt_opponent(pos->turn);
    return pt_pieces(pos, them, PT_KING) & ~pt_pseudo_attacks[PT_KING][square]
               ? pt_attackers(pos, square, them, occupied) & occupied
               : 0;
}

/* The squares that a capture on TO empties, apart from the origin and a pawn taken en passant. */
static pt_bitboard explosion(const pt_position *pos, pt_square to)
{
    return pt_bit(to) |
           (pt_pseudo_attacks[PT_KING][to] & pt_occupied(pos) & ~pos->by_role[PT_PAWN]);
}

const char *pt_atomic_forbids(const pt_position *pos, pt_move move)
{
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    pt_square king = pt_role_at(pos, from) == PT_KING ? to : pt_king(pos, pos->turn);
    pt_bitboard occupied = (pt_occupied(pos) & ~pt_bit(from)) | pt_bit(to);
    if (pt_captured(pos, move)) {
        pt_bitboard removed = explosion(pos, to);
        if (king == to)
            return "a king cannot capture, because it would blow itself up";
        if (removed & pt_bit(king))
            return "the explosion would blow up the player's own king";
        if (removed & pos->by_role[PT_KING])
            return NULL;
        occupied &= ~removed & ~(pt_move_kind(move) == PT_MOVE_EN_PASSANT ? pt_bit(to ^ 8) : 0);
    }
    return pt_atomic_checkers_on(pos, king, occupied) ? "the king would be in check" : NULL;
}

void pt_atomic_play(pt_position *pos, pt_move move)
{
    bool captures = pt_captured(pos, move) != PT_NO_ROLE;
    pt_play_as_chess(pos, move);
    if (!captures)
        return;
    for (pt_bitboard removed = explosion(pos, pt_move_to(move)); removed;) {
        pt_square square = pt_pop_lsb(&removed);
        pos->castling &= pt_role_at(pos, square) == PT_KING
                             ? ~pt_relative_rank(pt_color_at(pos, square), 0)
                             : ~pt_bit(square);
        pt_put_piece(pos, square, PT_WHITE, PT_NO_ROLE);
    }
}

/* Whether neither king can be mated or blown up. A bare king cannot be mated by one knight, bishop
 * or rook, or by two knights. */
static bool is_insufficient(const pt_position *pos)
{
    pt_bitboard pieces = pt_occupied(pos) & ~pos->by_role[PT_KING];
    if ((pieces & pos->by_color[PT_WHITE]) && (pieces & pos->by_color[PT_BLACK]))
        return pt_bishops_never_meet(pos, pieces);
    return !(pos->by_role[PT_QUEEN] | pos->by_role[PT_PAWN]) &&
           pt_popcount(pieces) <= (pieces == pos->by_role[PT_KNIGHT] ? 2 : 1);
}

pt_ending pt_atomic_ending(const pt_position *pos)
{
    return pt_atomic_is_over(pos) ? PT_EXPLOSION : pt_usual_ending(pos, is_insufficient(pos));
}

pt_result pt_atomic_result(const pt_position *pos, pt_ending ending)
{
    return ending == PT_EXPLOSION ? pt_win_for_white_if(pt_pieces(pos, PT_WHITE, PT_KING))
                                  : pt_chess_result(pos, ending);
}
