/* What the fields about time and evaluations are computed from, for code that needs a whole game of
 * them. The game's comments must have been read. Both functions return NULL if memory ran out. */
#ifndef PT_SELECT_CLOCK_FIELDS_H
#define PT_SELECT_CLOCK_FIELDS_H

#include "select/evaluator.h"

/* The clocks and evaluations of the main line. */
const pt_game_data *pt_evaluator_game_data(pt_evaluator *eval);

/* The evaluations by which the moves of the main line are judged, one for the start and one for
 * each ply, in the form of game/move_quality.h. They are valid until the evaluator is used
 * again. */
const double *pt_evaluator_centipawns(pt_evaluator *eval);

#endif
