/* The comments, NAGs and variations of a stored game. */
#ifndef PT_DB_ROW_ANNOTATIONS_H
#define PT_DB_ROW_ANNOTATIONS_H

#include "db/game_row.h"

/* Appends the bytes of the column "notes". */
void pt_row_write_annotations(pt_buffer *out, const pt_game *game);

/* Gives the reader's game, which has its main line, the notes of ROW that NEEDS names. At damage
 * it yields false, and the game has none. */
bool pt_row_read_annotations(const pt_row *row, pt_reader *reader, pt_needs needs);

#endif
