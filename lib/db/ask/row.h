/* The table of a position's moves, for the tool, its JSON and SQL alike. */
#ifndef PT_DB_ASK_ROW_H
#define PT_DB_ASK_ROW_H

#include "db/totals.h"
#include "format/table/cell.h"
#include "notation/spell.h"

#define PT_MOVE_COLUMN_NAMES                                                                       \
    "san", "uci", "games", "white", "draws", "black", "score", "elo", "last_year"

enum {
    PT_MOVE_COLUMNS = 9
};

/* The cells borrow the row's own text, so it must not move. */
typedef struct pt_move_row {
    pt_cell cells[PT_MOVE_COLUMNS];
    char san[PT_MOVE_ROOM], uci[PT_MOVE_ROOM];
} pt_move_row;

/* The row of a move in POS. STYLE NULL is English SAN. */
void pt_move_row_fill(pt_move_row *row, const pt_position *pos, const pt_move_totals *move,
                      const pt_style *style);

pt_cell pt_totals_rating(const pt_move_totals *totals);

/* Appends "12 games, +5 =4 -3, 58.3%". */
void pt_add_totals(pt_buffer *out, const pt_move_totals *totals);

/* Appends a line of JSON: the position, its totals and the rows. */
void pt_add_answer_json(pt_buffer *out, const pt_position *pos, const pt_position_totals *totals,
                        const pt_style *style);

#endif
