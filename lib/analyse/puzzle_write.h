/* Writes a puzzle as a game in PGN, or as a row with the columns of Lichess's puzzle file. */
#ifndef PT_ANALYSE_PUZZLE_WRITE_H
#define PT_ANALYSE_PUZZLE_WRITE_H

#include "analyse/puzzles.h"
#include "format/table/puzzle_row.h"
#include "format/table/table.h"

/* These append PUZZLE, which was found in the game SOURCE. WALK is scratch space. TABLE has the
 * columns above, and OPENINGS has been loaded. */
void pt_puzzle_write_pgn(pt_buffer *out, const pt_puzzle *puzzle, const pt_game *source,
                         pt_walk *walk);
void pt_puzzle_write_row(pt_buffer *out, const pt_puzzle *puzzle, const pt_game *source,
                         const pt_table *table, const pt_openings *openings);

#endif
