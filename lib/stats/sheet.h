/* Cells as bytes, and a table that is held whole in order to be drawn. */
#ifndef PT_STATS_SHEET_H
#define PT_STATS_SHEET_H

#include "base/arena.h"
#include "base/bytes.h"
#include "format/table/cell.h"

/* Appends CELL. Numbers are rounded to their places, so that what looks the same is the same. */
void pt_cell_pack(pt_buffer *out, const pt_cell *cell);

/* Takes such a cell, whose text is borrowed. Bytes that are none fail the cursor. */
pt_cell pt_cell_unpack(pt_cursor *cursor);

/* NAN unless CELL is a number. */
double pt_cell_figure(const pt_cell *cell);

/* What a table is, apart from its rows. */
typedef struct pt_sheet_heading {
    const char *const *names;
    size_t count;
    size_t keys;       /* how many columns at the front say what a row is about */
    const char *order; /* as -k has it; the keys break ties. NULL: as the rows come */
    uint64_t limit;    /* on the rows, unless the user sets one; 0 is none */

    /* Where a report has several tables. Formats for programs make them one, with the title in a
     * first column of this name. */
    const char *title_name;
    pt_text title;
} pt_sheet_heading;

/* All zeros, with HEADING set, is an empty sheet. */
typedef struct pt_sheet {
    const pt_sheet_heading *heading;
    size_t rows;
    pt_cell *cells;
    size_t capacity;
    pt_arena texts;
} pt_sheet;

/* Copies a row in. False if memory ran out. */
bool pt_sheet_add(pt_sheet *sheet, const pt_cell *cells);

size_t pt_sheet_memory(const pt_sheet *sheet);
void pt_sheet_free(pt_sheet *sheet);

static inline const pt_cell *pt_sheet_row(const pt_sheet *sheet, size_t row)
{
    return sheet->cells + row * sheet->heading->count;
}

/* "side_score" if the scores in SHEET are those of --player, and otherwise "score". */
const char *pt_sheet_score_column(const pt_sheet *sheet);

static inline bool pt_sheet_scores_player(const pt_sheet *sheet)
{
    return strcmp(pt_sheet_score_column(sheet), "score") != 0;
}

/* The cell in the column NAME; a missing one if there is no such column. */
const pt_cell *pt_sheet_cell(const pt_sheet *sheet, size_t row, const char *name);

static inline double pt_sheet_number(const pt_sheet *sheet, size_t row, const char *name)
{
    return pt_cell_figure(pt_sheet_cell(sheet, row, name));
}

/* The cell in the column NAME of the row whose first cell is the text KEY, or a missing one. */
const pt_cell *pt_sheet_lookup(const pt_sheet *sheet, const char *key, const char *name);

/* The greatest number in the column NAME, and at least 0. */
double pt_sheet_greatest(const pt_sheet *sheet, const char *name);

#endif
