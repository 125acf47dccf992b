#include "rules/shatranj.h"

#include "rules/ending.h"
#include "rules/moves.h"

void pt_shatranj_set_up(pt_position *pos)
{
    pos->castling = 0;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        pt_put_piece(pos, pt_square_at(3, 7 * color), color, PT_KING);
        pt_put_piece(pos, pt_square_at(4, 7 * color), color, PT_QUEEN);
    }
}

bool pt_shatranj_is_over(const pt_position *pos)
{
    unsigned ours = pt_popcount(pos->by_color[pos->turn]);
    unsigned theirs = pt_popcount(pos->by_color[pt_opponent(pos->turn)]);
    return (theirs == 1 && ours > 1) || (ours == 1 && theirs > 2);
}

pt_ending pt_shatranj_ending(const pt_position *pos)
{
    /* Mate and stalemate come before a bare king. Unlike pt_legal_moves, this finds moves even if
     * pt_shatranj_is_over holds. */
    pt_move_list list;
    pt_legal_moves_between(pos, PT_ALL_SQUARES, PT_ALL_SQUARES, &list);
    if (!list.count)
        return pt_checkers(pos) ? PT_CHECKMATE : PT_STALEMATE;
    pt_bitboard pieces = pt_occupied(pos) & ~pos->by_role[PT_KING];
    if (!pieces)
        return PT_INSUFFICIENT;
    /* A bare king that faces a single piece has one move in which to capture it. */
    pt_move capture = pt_move_of(pt_king(pos, pos->turn), pt_lsb(pieces), PT_MOVE_NORMAL);
    bool is_bare = !(pieces & pos->by_color[pos->turn]);
    if (pt_shatranj_is_over(pos) || (is_bare && !pt_is_legal(pos, capture)))
        return PT_BARE_KING;
    return pos->halfmove_clock >= 2 * 70 ? PT_FIFTY_MOVES : PT_ONGOING;
}

pt_result pt_shatranj_result(const pt_position *pos, pt_ending ending)
{
    if (ending == PT_BARE_KING)
        return pt_more_than_one(pos->by_color[PT_WHITE]) ? PT_WHITE_WINS : PT_BLACK_WINS;
    /* A stalemated player loses, as a mated one does. */
    return pt_chess_result(pos, ending == PT_STALEMATE ? PT_CHECKMATE : ending);
}
