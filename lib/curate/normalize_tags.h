/* Normalizes the values of tags as the PGN standard prescribes, for tag --normalize. */
#ifndef PT_CURATE_NORMALIZE_TAGS_H
#define PT_CURATE_NORMALIZE_TAGS_H

#include "game/game.h"

/* Trims each value and reduces its white space to single spaces. Writes each date as YYYY.MM.DD,
 * unless that would lose information. */
void pt_game_normalize_tags(pt_game *game);

#endif
