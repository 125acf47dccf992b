/* A table that is held in memory so that a renderer can draw it, and the binary encoding of cells
 * that the reports use for keys and for sorting. */
#ifndef PT_STATS_MEMORY_TABLE_H
#define PT_STATS_MEMORY_TABLE_H

#include "base/arena.h"
#include "base/bytes.h"
#include "format/table/cell.h"

/* Appends the encoding of CELL. Numbers are rounded to their printed places first, so that values
 * that look the same are in the same group. */
void pt_cell_serialize(pt_buffer *out, const pt_cell *cell);

/* Decodes a cell. Its text points into the cursor's bytes. Invalid bytes make the cursor fail. */
pt_cell pt_cell_deserialize(pt_cursor *cursor);

/* NAN unless CELL is a number. */
double pt_cell_number_or_nan(const pt_cell *cell);

/* The description of a table: its columns, default order and title. */
typedef struct pt_table_heading {
    const char *const *names;
    size_t count;
    size_t keys;       /* how many of the first columns identify a row */
    const char *order; /* written as for -k; the keys break ties. NULL: unsorted */
    uint64_t limit;    /* the default limit on the rows; 0 is no limit */

    /* For a report with several tables. TSV, CSV and JSON join them into one table, with TITLE in a
     * first column that is called TITLE_NAME. */
    const char *title_name;
    pt_text title;
} pt_table_heading;

/* All zeros, with HEADING set, is an empty table. */
typedef struct pt_memory_table {
    const pt_table_heading *heading;
    size_t rows;
    pt_cell *cells;
    size_t capacity;
    pt_arena texts;
    bool color; /* a renderer for terminals may use colours */
} pt_memory_table;

/* Appends a copy of a row. Returns false if memory ran out. */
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
