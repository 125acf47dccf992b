/* How a game ended, in a word, and the mates that have names. */
#ifndef PT_SELECT_ENDING_NAMES_H
#define PT_SELECT_ENDING_NAMES_H

#include "game/game.h"

/* All that pt_game_ending can say, and then NULL. */
extern const char *const pt_ending_words[];

/* What the last position shows; else what pt_game_termination finds; else "resignation",
 * "agreement" or "unfinished". LAST is that position, and HISTORY is scratch space. NULL if memory
 * ran out. */
const char *pt_game_ending(const pt_game *game, const pt_position *last, pt_history *history);

/* "fools", "scholars", "smothered", "back-rank", and then NULL. */
extern const char *const pt_mate_names[];

/* The first of those that fits POS; NULL if none does, or if POS is no mate. */
const char *pt_mate_name(const pt_position *pos);

#endif
