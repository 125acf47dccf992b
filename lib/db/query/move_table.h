/* The table of a position's moves, for the tool, its JSON and SQL alike. */
#ifndef PT_DB_QUERY_MOVE_TABLE_H
#define PT_DB_QUERY_MOVE_TABLE_H

#include "db/totals.h"
#include "format/table/cell.h"
#include "notation/move_write.h"

enum {
    PT_MOVE_COLUMNS = 9,
    PT_SIDE_COLUMNS = 2 /* more at the end, in the view of a player */
};

/* The names of the columns, and then of the side's. In the view of a player, "score", which is
 * White's, becomes "side_score". */
const char *const *pt_move_column_names(bool has_player);

/* The cells borrow the row's own text, so it must not move. */
typedef struct pt_move_row {
    pt_cell cells[PT_MOVE_COLUMNS + PT_SIDE_COLUMNS];
    char san[PT_MOVE_SIZE], uci[PT_MOVE_SIZE];
} pt_move_row;

/* The row of a move in POS. STYLE NULL is English SAN. */
void pt_move_row_fill(pt_move_row *row, const pt_position *pos, const pt_move_totals *move,
                      const pt_side_totals *side, const pt_style *style);

/* MOVE, which is legal in POS, as a cell whose text is written at TO. PT_NO_MOVE is missing. */
pt_cell pt_move_cell(char to[PT_MOVE_SIZE], pt_position pos, pt_move move, const pt_style *style);

pt_cell pt_totals_rating(const pt_move_totals *totals);

/* Appends "12 games, +5 =4 -3, 58.3%". That is White's view, unless SIDE is given. */
void pt_add_totals(pt_buffer *out, const pt_move_totals *totals, const pt_side_totals *side);

/* Appends a line of JSON: the position, its totals and the rows. */
void pt_add_answer_json(pt_buffer *out, const pt_position *pos, const pt_position_totals *totals,
                        bool has_player, const pt_style *style);

#endif
