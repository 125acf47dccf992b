/* Finds the FEN in a row of a table. Each row is judged alone, because the lines of an input are
 * read in batches, and most batches do not have the header. */
#ifndef PT_FORMAT_TABLE_FEN_ROW_H
#define PT_FORMAT_TABLE_FEN_ROW_H

#include "base/buffer.h"

/* Whether LINE is a FEN with other cells or in quotes. An EPD with operations is not, and neither
 * is a FEN with moves after it. */
bool pt_is_fen_row(pt_text line);

/* Appends the FEN of such a LINE to FEN, and its other cells to OTHERS, separated by ", ". */
void pt_fen_row_split(pt_text line, pt_buffer *fen, pt_buffer *others);

/* Whether LINE has a cell "FEN" or "EPD", in any letter case. */
bool pt_is_fen_header(pt_text line);

#endif
