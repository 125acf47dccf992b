/* Three-check: chess in which the third check wins too. A double check counts once. */
#include "rules/variant_hooks.h"

bool pt_three_check_is_over(const pt_position *pos)
{
    return PT_MAX(pos->state.checks[PT_WHITE], pos->state.checks[PT_BLACK]) >= PT_CHECKS_TO_WIN;
}

void pt_three_check_play(pt_position *pos, pt_move move)
{
    uint8_t *checks = &pos->state.checks[pos->turn];
    pt_play_as_chess(pos, move);
    if (*checks < PT_CHECKS_TO_WIN && pt_checkers(pos))
        ++*checks;
}

/* Any piece can give check, so only bare kings are insufficient. */
pt_ending pt_three_check_ending(const pt_position *pos)
{
    return pt_three_check_is_over(pos)
               ? PT_THIRD_CHECK
               : pt_usual_ending(pos, pt_occupied(pos) == pos->by_role[PT_KING]);
}

pt_result pt_three_check_result(const pt_position *pos, pt_ending ending)
{
    return ending == PT_THIRD_CHECK
               ? pt_win_for_white_if(pos->state.checks[PT_WHITE] >= PT_CHECKS_TO_WIN)
               : pt_chess_result(pos, ending);
}
