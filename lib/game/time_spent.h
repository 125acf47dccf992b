/* Works out the time that each move took from the clocks. That needs all the time that was added
 * in between: increments, later periods, and Lichess's exceptions to them. Where that is not known,
 * the time spent stays unknown. */
#ifndef PT_GAME_TIME_SPENT_H
#define PT_GAME_TIME_SPENT_H

#include "game/comment_parser.h"
#include "game/game.h"

/* PLIES has the data of the start and of each main-line move of GAME, in seconds. Fills in the time
 * spent where no comment gave it. */
void pt_time_spent_fill(const pt_game *game, pt_move_data *plies);

#endif
