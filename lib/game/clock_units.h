/* Infers the units of a game's times by comparing its clocks with its time control. If the game
 * does not show the unit of a time, the time becomes NAN.
 *
 * In these functions, PLIES has the data of the start and of each main-line move of GAME. */
#ifndef PT_GAME_CLOCK_UNITS_H
#define PT_GAME_CLOCK_UNITS_H

#include "game/comment_parser.h"
#include "game/time_control.h"

/* What stands before the colon in a time such as 1:30. */
typedef enum pt_leading_unit {
    PT_LEADING_MINUTES,
    PT_LEADING_HOURS,
    PT_LEADING_UNKNOWN
} pt_leading_unit;

typedef struct pt_clock_style {
    pt_leading_unit clock, spent;
    /* In Chess.com's daily games, [%clk] is no clock but a tenth of the time spent. */
    bool is_daily;
} pt_clock_style;

/* PLIES must be as the parser left them. */
pt_clock_style pt_clock_style_of(const pt_game *game, const pt_move_data *plies);

/* Turns the parsed times of a move into seconds. */
void pt_clock_style_apply(const pt_clock_style *style, pt_move_data *data);

/* Infers the unit of a CONTROL that may be in minutes. PLIES are in seconds, or NULL to use only
 * the tags. Returns false if the unit stays unknown. */
bool pt_time_control_infer_unit(const pt_game *game, const pt_move_data *plies,
                                pt_time_control *control);

#endif
