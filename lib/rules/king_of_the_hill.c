/* King of the hill: chess in which a king that reaches d4, e4, d5 or e5 wins too. */
#include "rules/variant_hooks.h"

#define HILL UINT64_C(0x0000001818000000)

bool pt_hill_is_over(const pt_position *pos)
{
    return pos->by_role[PT_KING] & HILL;
}

/* A bare king can still walk to the hill, so material is never insufficient. */
pt_ending pt_hill_ending(const pt_position *pos)
{
    return pt_hill_is_over(pos) ? PT_KING_IN_CENTER : pt_usual_ending(pos, false);
}

pt_result pt_hill_result(const pt_position *pos, pt_ending ending)
{
    return ending == PT_KING_IN_CENTER
               ? pt_win_for_white_if(pt_pieces(pos, PT_WHITE, PT_KING) & HILL)
               : pt_chess_result(pos, ending);
}
