/* Reads and writes formats with one game on each line: FEN, EPD, and the UCI moves of engines. */
#ifndef PT_FORMAT_LINES_EPD_UCI_H
#define PT_FORMAT_LINES_EPD_UCI_H

#include "format/reader.h"

/* The tag that holds the operations of an EPD line, so that they go wherever the game goes. */
#define PT_OPERATIONS_TAG "Operations"

/* The tag that holds the other cells of a table's row that has a FEN. */
#define PT_COLUMNS_TAG "Columns"

/* A line is a table's row with a FEN, "FEN [operations]", or "[position] [startpos | fen FEN]
 * [moves] MOVE...". */
extern const pt_format pt_format_epd_uci;

/* The format of a position on the command line. All of the text is one game, and it is no table. */
extern const pt_format pt_format_argument;

void pt_epd_uci_split(pt_batch *batch);

/* Whether LINE is meant as a position or as moves, even if it has an error, and so is no title. */
bool pt_line_may_be_position(pt_text line);

/* Appends the main line in UCI, after "fen FEN moves" if there is a set-up, and a newline. */
void pt_uci_line_write(pt_buffer *out, const pt_game *game);

/* Appends a line of FEN, or else EPD, for each of the main-line plies FIRST to LAST that the game
 * has. An EPD for ply 0 gets the game's operations. */
void pt_fen_lines_write(pt_buffer *out, const pt_game *game, size_t first, size_t last, bool epd);

#endif
