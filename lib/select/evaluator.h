/* One thread's view of one game and one of its plies, from which fields take their values. */
#ifndef PT_SELECT_EVALUATOR_H
#define PT_SELECT_EVALUATOR_H

#include "format/reader.h"

/* All zeros is ready for pt_evaluator_start. A thread has its own, and uses it for every game. */
typedef struct pt_evaluator {
    struct pt_eval_state *state;
} pt_evaluator;

/* Turns to GAME, at ply 0. READER, whose game it is, reads more of it when a field asks. READER is
 * NULL if all that is needed has been read, as in a game from elsewhere. False if memory ran out,
 * which the later calls survive and pt_evaluator_status reports too. */
bool pt_evaluator_start(pt_evaluator *evaluator, const pt_game *game, pt_reader *reader);

/* Starts anew on GAME, which has been read and then changed, and keeps the field "side". */
void pt_evaluator_restart(pt_evaluator *evaluator, const pt_game *game);

/* Turns to main-line PLY, which the game has and which has been read. Any order is cheap. */
void pt_evaluator_seek(pt_evaluator *evaluator, size_t ply);

/* The position at that ply, after a start that succeeded. It lasts until the next use. */
const pt_position *pt_evaluator_position(pt_evaluator *evaluator);

/* The game whose main line has that ply: during a visit to a hit, it may be a variation. */
const pt_game *pt_evaluator_line(const pt_evaluator *evaluator);

/* The colour that the selection has found for this game, if it has: the field "side". */
bool pt_evaluator_side(const pt_evaluator *evaluator, pt_color *side);

/* PT_OK, or why a value since the start is wrong: memory ran out, or a regular expression passed
 * its limits. Check it once a game. A game that proves broken is no failure: its fields are
 * missing, and the pipeline drops the output and reports it. */
pt_status pt_evaluator_status(const pt_evaluator *evaluator, pt_error *error);

void pt_evaluator_free(pt_evaluator *evaluator);

#endif
