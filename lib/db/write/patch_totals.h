/* Adds one game to the cached totals of a segment (db/cached_totals.h), or takes it out. */
#ifndef PT_DB_WRITE_PATCH_TOTALS_H
#define PT_DB_WRITE_PATCH_TOTALS_H

#include "db/cached_totals.h"

/* GAME has the totals of one game in POS. Nothing is done unless SEGMENT has cached that position.
 * Before a game is taken out, pt_game and pt_edit must have their final rows. */
void pt_patch_totals(pt_db *db, const pt_segment *segment, const pt_position *pos,
                     const pt_move_totals *game, bool adds);

#endif
