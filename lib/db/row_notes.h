/* The comments, NAGs and variations of a stored game. */
#ifndef PT_DB_ROW_NOTES_H
#define PT_DB_ROW_NOTES_H

#include "db/row.h"

/* Appends the bytes of the column "notes". */
void pt_row_write_notes(pt_buffer *out, const pt_game *game);

/* Gives the reader's game, which has its main line, the notes of ROW that NEEDS names. At damage
 * it yields false, and the game has none. */
bool pt_row_read_notes(const pt_row *row, pt_reader *reader, pt_needs needs);

#endif
