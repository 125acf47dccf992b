/* Tags brought into the forms that the PGN standard gives. */
#ifndef PT_CURATE_NORMALIZE_TAGS_H
#define PT_CURATE_NORMALIZE_TAGS_H

#include "game/game.h"

/* Makes the white space of each value single spaces between words, and writes each date as
 * YYYY.MM.DD where that loses nothing of what it says. */
void pt_game_normalize_tags(pt_game *game);

#endif
