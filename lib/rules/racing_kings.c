/* Racing kings: the first king on the eighth rank wins, and no move may give check. If White
 * arrives first and Black arrives on the next move, the game is a draw. */
#include "rules/variant_hooks.h"

void pt_racing_set_up(pt_position *pos)
{
    /* Black's first two ranks from the a-file to the d-file. White's are their mirror image. */
    static const pt_role roles[2][4] = {{PT_QUEEN, PT_ROOK, PT_BISHOP, PT_KNIGHT},
                                        {PT_KING, PT_ROOK, PT_BISHOP, PT_KNIGHT}};
    memset(pos->by_role, 0, sizeof pos->by_role);
    memset(pos->by_color, 0, sizeof pos->by_color);
    memset(pos->board, 0, sizeof pos->board);
    pos->castling = 0;
    for (unsigned rank = 0; rank < 2; rank++) {
        for (unsigned file = 0; file < 4; file++) {
            pt_put_piece(pos, pt_square_at(file, rank), PT_BLACK, roles[rank][file]);
            pt_put_piece(pos, pt_square_at(7 - file, rank), PT_WHITE, roles[rank][file]);
        }
    }
}

static bool has_arrived(const pt_position *pos, pt_color color)
{
    return pt_pieces(pos, color, PT_KING) & pt_rank_squares(7);
}

static bool black_can_arrive(const pt_position *pos)
{
    pt_bitboard steps = pt_pseudo_attacks[PT_KING][pt_king(pos, PT_BLACK)] & pt_rank_squares(7) &
                        ~pos->by_color[PT_BLACK];
    while (steps)
        if (!pt_attackers(pos, pt_pop_lsb(&steps), PT_WHITE, pt_occupied(pos)))
            return true;
    return false;
}

bool pt_racing_is_over(const pt_position *pos)
{
    return has_arrived(pos, PT_BLACK) ||
           (has_arrived(pos, PT_WHITE) && (pos->turn == PT_WHITE || !black_can_arrive(pos)));
}

const char *pt_racing_forbids(const pt_position *pos, pt_move move)
{
    pt_position after = *pos;
    pt_play(&after, move);
    return pt_checkers(&after) ? "no move may give check" : NULL;
}

pt_ending pt_racing_ending(const pt_position *pos)
{
    return pt_racing_is_over(pos) ? PT_EIGHTH_RANK : pt_usual_ending(pos, false);
}

pt_result pt_racing_result(const pt_position *pos, pt_ending ending)
{
    if (ending != PT_EIGHTH_RANK)
        return pt_chess_result(pos, ending);
    bool white = has_arrived(pos, PT_WHITE);
    return white && has_arrived(pos, PT_BLACK) ? PT_DRAW : pt_win_for_white_if(white);
}
