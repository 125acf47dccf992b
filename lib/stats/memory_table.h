/* Cells as bytes, and a table that is held whole in order to be drawn. */
#ifndef PT_STATS_MEMORY_TABLE_H
#define PT_STATS_MEMORY_TABLE_H

#include "base/arena.h"
#include "base/bytes.h"
#include "format/table/cell.h"

/* Appends CELL. Numbers are rounded to their places, so that what looks the same is the same. */
void pt_cell_serialize(pt_buffer *out, const pt_cell *cell);

/* Takes such a cell, whose text is borrowed. Bytes that are none fail the cursor. */
pt_cell pt_cell_deserialize(pt_cursor *cursor);

/* NAN unless CELL is a number. */
double pt_cell_number_or_nan(const pt_cell *cell);

/* What a table is, apart from its rows. */
typedef struct pt_table_heading {
    const char *const *names;
    size_t count;
    size_t keys;       /* how many columns at the front say what a row is about */
    const char *order; /* as -k has it; the keys break ties. NULL: as the rows come */
    uint64_t limit;    /* on the rows, unless the user sets one; 0 is none */

    /* Where a report has several tables. Formats for programs make them one, with the title in a
     * first column of this name. */
    const char *title_name;
    pt_text title;
} pt_table_heading;

/* All zeros, with HEADING set, is an empty sheet. */
typedef struct pt_memory_table {
    const pt_table_heading *heading;
    size_t rows;
    pt_cell *cells;
    size_t capacity;
    pt_arena texts;
} pt_memory_table;

/* Copies a row in. False if memory ran out. */
bool pt_memory_table_add(pt_memory_table *table, const pt_cell *cells);

size_t pt_memory_table_memory(const pt_memory_table *table);
void pt_memory_table_free(pt_memory_table *table);

static inline const pt_cell *pt_memory_table_row(const pt_memory_table *table, size_t row)
{
    return table->cells + row * table->heading->count;
}

/* "side_score" if the scores in TABLE are those of --player, and otherwise "score". */
const char *pt_memory_table_score_column(const pt_memory_table *table);

static inline bool pt_memory_table_has_side_score(const pt_memory_table *table)
{
    return strcmp(pt_memory_table_score_column(table), "score") != 0;
}

/* The cell in the column NAME; a missing one if there is no such column. */
const pt_cell *pt_memory_table_cell(const pt_memory_table *table, size_t row, const char *name);

static inline double pt_memory_table_number(const pt_memory_table *table, size_t row,
                                            const char *name)
{
    return pt_cell_number_or_nan(pt_memory_table_cell(table, row, name));
}

/* The cell in the column NAME of the row whose first cell is the text KEY, or a missing one. */
const pt_cell *pt_memory_table_lookup(const pt_memory_table *table, const char *key,
                                      const char *name);

/* The greatest number in the column NAME, and at least 0. */
double pt_memory_table_max(const pt_memory_table *table, const char *name);

#endif
