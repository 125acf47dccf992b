/* Looks for positions in the main line of a stored game. It works on the stored moves, which is
 * much quicker than loading the game. */
#ifndef PT_DB_ROW_SEARCH_H
#define PT_DB_ROW_SEARCH_H

#include "db/db.h"
#include "db/game_row.h"
#include "select/index_conditions.h"

/* Both functions return PT_UNDECIDED if they find that the moves are damaged. */

/* Whether ROW reaches one of COUNT POSITIONS. If so, this sets the ply and the move of HIT. */
pt_verdict pt_row_reaches_position(const pt_row *row, const pt_position *positions, size_t count,
                                   pt_db_hit *hit);

/* Whether ROW reaches a position that BOARD matches. */
pt_verdict pt_row_reaches_board(const pt_row *row, const pt_position_filter *board);

#endif
