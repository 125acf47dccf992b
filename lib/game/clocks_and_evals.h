/* Reads all the clock times and evaluations of a game, and converts them to seconds and to pawns
 * for White. A number whose unit the game does not show is NAN. Fields, JSON and statistics all use
 * this module, so they agree. */
#ifndef PT_GAME_CLOCKS_AND_EVALS_H
#define PT_GAME_CLOCKS_AND_EVALS_H

#include "game/clock_units.h"
#include "game/eval_units.h"

/* Initialise it with zeros. It can be reused for one game after another. */
typedef struct pt_game_data {
    pt_move_data *plies; /* for the start, and for each move of the main line */
    size_t capacity;
    pt_clock_style clock_style;
    pt_score_style score_style;
} pt_game_data;

/* Reads the comments of GAME. The time spent is only that which a comment gives; game/time_spent.h
 * adds the rest. False if memory ran out. */
bool pt_game_data_read(pt_game_data *data, const pt_game *game);

/* Turns MOVE, the parsed data of a move by MOVER in a variation of that game, into seconds and into
 * pawns for White. */
void pt_game_data_convert(const pt_game_data *data, pt_color mover, pt_move_data *move);

void pt_game_data_free(pt_game_data *data);

#endif
