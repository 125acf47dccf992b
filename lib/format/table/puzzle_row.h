/* Reads a row of Lichess's puzzle file, or of another table with the columns "FEN" and "Moves".
 * Rows in Lichess's layout need no header, since a search or a split leaves that behind. */
#ifndef PT_FORMAT_TABLE_PUZZLE_ROW_H
#define PT_FORMAT_TABLE_PUZZLE_ROW_H

#include "game/game.h"

enum {
    PT_PUZZLE_COLUMNS = 10
};

/* The names in the header of Lichess's file. */
extern const char *const pt_puzzle_columns[PT_PUZZLE_COLUMNS];

/* If the text of GAME is such a row, sets *FEN and *MOVES to those cells, adds a tag for each other
 * cell that is not empty, and returns true. HEADER may be empty. */
bool pt_puzzle_row_read(pt_game *game, pt_text header, pt_buffer *scratch, pt_text *fen,
                        pt_text *moves);

/* Whether LINE is such a row, and would mean something else without its HEADER. */
bool pt_puzzle_row_needs_header(pt_text header, pt_text line);

#endif
