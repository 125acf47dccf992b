/* Formats the statistics of a position's moves as table rows. The table of partie-query, its JSON
 * and the SQL function position_moves all use this. */
#ifndef PT_DB_QUERY_MOVE_TABLE_H
#define PT_DB_QUERY_MOVE_TABLE_H

#include "db/totals.h"
#include "format/table/cell.h"
#include "notation/move_write.h"

enum {
    PT_MOVE_COLUMNS = 9,
    PT_SIDE_COLUMNS = 2 /* extra columns at the end, with --player */
};

/* Returns the column names. With HAS_PLAYER, "score" becomes "side_score", and PT_SIDE_COLUMNS more
 * names follow. */
const char *const *pt_move_column_names(bool has_player);

/* The cells point to the row's own SAN and UCI, so the row must not be moved. */
typedef struct pt_move_row {
    pt_cell cells[PT_MOVE_COLUMNS + PT_SIDE_COLUMNS];
    char san[PT_MOVE_SIZE], uci[PT_MOVE_SIZE];
} pt_move_row;

/* Fills ROW for a move in POS. The score is White's, or the player's if SIDE is not NULL. */
void pt_move_row_fill(pt_move_row *row, const pt_position *pos, const pt_move_totals *move,
                      const pt_side_totals *side, const pt_style *style);

/* MOVE, which is legal in POS, as a cell whose text is written at TO. PT_NO_MOVE is missing. */
pt_cell pt_move_cell(char to[PT_MOVE_SIZE], pt_position pos, pt_move move, const pt_style *style);

/* Returns the mean rating of the players who made the move, or a missing cell. */
pt_cell pt_totals_rating(const pt_move_totals *totals);

/* Appends a summary such as "12 games, +5 =4 -3, 58.3%". It is from White's view, or the player's
 * if SIDE is not NULL. */
void pt_add_totals(pt_buffer *out, const pt_move_totals *totals, const pt_side_totals *side);

/* Appends a line of JSON: the position, its totals and the rows. */
void pt_add_answer_json(pt_buffer *out, const pt_position *pos, const pt_position_totals *totals,
                        bool has_player, const pt_style *style);

#endif
