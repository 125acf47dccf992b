/* Antichess: capturing is compulsory, and whoever has no piece or no move wins. The king is an
 * ordinary piece, so there is no check and no castling. */
#include "rules/variant_hooks.h"

void pt_antichess_set_up(pt_position *pos)
{
    pos->castling = 0;
}

bool pt_antichess_has_right_kings(const pt_position *pos)
{
    (void)pos;
    return true;
}

pt_bitboard pt_antichess_checkers_on(const pt_position *pos, pt_square square, pt_bitboard occupied)
{
    (void)pos;
    (void)square;
    (void)occupied;
    return 0;
}

static bool can_capture(const pt_position *pos)
{
    pt_bitboard enemies = pos->by_color[pt_opponent(pos->turn)];
    pt_bitboard en_passant = pos->ep_square == PT_NO_SQUARE ? 0 : pt_bit(pos->ep_square);
    pt_bitboard ahead = pt_forward(pos->turn, pt_pieces(pos, pos->turn, PT_PAWN));
    if (((ahead & ~PT_FILE_A) >> 1 | (ahead & ~PT_FILE_H) << 1) & (enemies | en_passant))
        return true;
    for (pt_bitboard pieces = pos->by_color[pos->turn] & ~pos->by_role[PT_PAWN]; pieces;) {
        pt_square from = pt_pop_lsb(&pieces);
        pt_role role = pt_role_at(pos, from);
        if ((pt_pseudo_attacks[role][from] & enemies) &&
            (pt_attacks(pos, role, from, pt_occupied(pos)) & enemies))
            return true;
    }
    return false;
}

const char *pt_antichess_forbids(const pt_position *pos, pt_move move)
{
    return !pt_captured(pos, move) && can_capture(pos) ? "a capture is possible, and compulsory"
                                                       : NULL;
}

pt_ending pt_antichess_ending(const pt_position *pos)
{
    return pt_side_has_no_pieces(pos)
               ? PT_NO_PIECES
               : pt_usual_ending(pos, pt_bishops_never_meet(pos, pt_occupied(pos)));
}

pt_result pt_antichess_result(const pt_position *pos, pt_ending ending)
{
    if (ending == PT_NO_PIECES)
        return pt_win_for_white_if(!pos->by_color[PT_WHITE]);
    return ending == PT_STALEMATE ? pt_win_for_white_if(pos->turn == PT_WHITE)
                                  : pt_chess_result(pos, ending);
}
