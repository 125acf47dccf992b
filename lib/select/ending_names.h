/* Computes the fields "ending" (why a game ended, in one word) and "mate_name". */
#ifndef PT_SELECT_ENDING_NAMES_H
#define PT_SELECT_ENDING_NAMES_H

#include "game/game.h"

/* The words that pt_game_ending() can return, followed by NULL. */
extern const char *const pt_ending_words[];

/* Returns the ending that the position LAST shows, or else the one that pt_game_termination()
 * finds, or else the usual one for the result. Returns "" for a result with no moves and no reason,
 * and NULL if memory ran out. HISTORY is scratch space. */
const char *pt_game_ending(const pt_game *game, const pt_position *last, pt_history *history);

/* "fools", "scholars", "smothered", "back-rank", and then NULL. */
extern const char *const pt_mate_names[];

/* The first of those that fits POS; NULL if none does, or if POS is no mate. */
const char *pt_mate_name(const pt_position *pos);

#endif
