#include "select/game_summary.h"

#include "game/result.h"
#include "game/time_control.h"

/* The field "speed" also looks at other tags and at the clocks, in the cases that are unclear here.
 */
static uint32_t summarize_speed(const pt_game *game)
{
    pt_time_control control;
    pt_text tag = pt_game_tag(game, "TimeControl");
    if (pt_game_has_time_odds(game) || pt_text_is(tag, "-"))
        return PT_UNCLEAR_SPEED;
    if (!tag.size || !pt_time_control_of(game, PT_WHITE, &control))
        return 0;
    if (control.may_be_minutes)
        return PT_UNCLEAR_SPEED;
    const char *name = pt_time_control_speed(&control);
    uint32_t index = 0;
    while (pt_speed_names[index] != name)
        index++;
    return 1 + index;
}

pt_game_summary pt_game_summary_of(const pt_game *game, uint32_t white_elo, uint32_t black_elo)
{
    return (pt_game_summary){{
        [PT_SUMMARY_WHITE_ELO] = white_elo,
        [PT_SUMMARY_BLACK_ELO] = black_elo,
        [PT_SUMMARY_DATE] = pt_date_pack(pt_game_date(game)),
        [PT_SUMMARY_RESULT] = pt_game_irregular_result(game) ? PT_IRREGULAR_RESULT : game->result,
        [PT_SUMMARY_SPEED] = summarize_speed(game),
    }};
}
