/* Horde: White has 36 pawns and no king. White wins by mate, and Black by capturing everything. */
#include "rules/variant_hooks.h"

/* The first four ranks, and b5, c5, f5 and g5. */
#define WHITE_PAWNS UINT64_C(0x00000066ffffffff)

void pt_horde_set_up(pt_position *pos)
{
    pos->castling &= pt_rank_squares(7);
    for (pt_bitboard squares = WHITE_PAWNS & ~pos->by_role[PT_PAWN]; squares;)
        pt_put_piece(pos, pt_pop_lsb(&squares), PT_WHITE, PT_PAWN);
}

bool pt_horde_has_right_kings(const pt_position *pos)
{
    return !pt_pieces(pos, PT_WHITE, PT_KING) && pt_popcount(pos->by_role[PT_KING]) == 1;
}

/* A pawn that advances two squares from the first rank cannot be captured en passant. */
void pt_horde_play(pt_position *pos, pt_move move)
{
    pt_play_as_chess(pos, move);
    if (pt_rank_of(pt_move_from(move)) == 0)
        pos->ep_square = PT_NO_SQUARE;
}

/* Black can always win by capturing, so material is never insufficient. */
pt_ending pt_horde_ending(const pt_position *pos)
{
    return pt_side_has_no_pieces(pos) ? PT_NO_PIECES : pt_usual_ending(pos, false);
}

pt_result pt_horde_result(const pt_position *pos, pt_ending ending)
{
    return ending == PT_NO_PIECES ? PT_BLACK_WINS : pt_chess_result(pos, ending);
}
