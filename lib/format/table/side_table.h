/* Reads the tables that options name, such as --map and --openings, as people save them.
 *
 * Cells are separated by tabs, semicolons or commas, and may be quoted. A header names the columns,
 * in any order and letter case. Without one, the columns have the order of the layout. Titles,
 * comments, empty rows, repeated headers, R's row names and other columns are skipped.
 *
 *     pt_side_table table;
 *     pt_side_table_open(&table, &layout, path, text);
 *     while (status == PT_OK && (status = pt_side_table_next(&table, error)) == PT_OK)
 *         status = use(table.cells, table.line);
 *     pt_side_table_close(&table);
 */
#ifndef PT_FORMAT_TABLE_SIDE_TABLE_H
#define PT_FORMAT_TABLE_SIDE_TABLE_H

#include "base/buffer.h"
#include "base/status.h"

enum {
    PT_SIDE_COLUMNS = 12
};

typedef struct pt_side_column {
    /* What a header may call it, the best name first, separated by spaces. Only the letters and
     * digits of a header count, in lower case, so "oldname" stands for "Old name" too. */
    const char *names;
    bool is_optional; /* a header may lack it */
} pt_side_column;

/* What a kind of table holds. If it has one column, and no header names a second, then each line
 * is one cell, and separators in it are ordinary text. */
typedef struct pt_side_layout {
    pt_side_column columns[PT_SIDE_COLUMNS]; /* those that are not used have no names */

    /* Tells data from titles at the top of a file. It should accept data that has a fault, so that
     * the fault is reported. */
    bool (*is_data)(const pt_text *cells);

    /* The cells are names such as "Tal, Mikhail", so an unquoted ", " may be no separator. */
    bool holds_names;
} pt_side_layout;

/* Where the columns of the layout are in the rows of a file. */
typedef struct pt_side_column_map {
    size_t index[PT_SIDE_COLUMNS]; /* SIZE_MAX for one that the file lacks */
    size_t width;                  /* of the header; 0 if there is none */
} pt_side_column_map;

typedef struct pt_side_table {
    /* The current row. Its cells are in the layout's order, unquoted and normalized as by
     * pt_unicode_normalize, and are valid until the next row. A missing cell is empty. */
    pt_text cells[PT_SIDE_COLUMNS];
    size_t line;
    bool is_above_header;         /* it looks like data, but may be a title */
    bool has_unnamed_extra_cells; /* it has more cells than the layout, and there is no header */

    size_t title_line; /* the first line that was skipped as a title with no header below, or 0 */

    /* The rest is private. */
    const pt_side_layout *layout;
    const char *path;
    pt_text rest;
    size_t column_count, next_line, header_line;
    char separator;
    bool has_data; /* a row has been returned since the last header */
    pt_side_column_map column_map;
    struct pt_side_cell *row;
    size_t row_size, row_capacity;
    pt_buffer text, scratch;
} pt_side_table;

/* TEXT is UTF-8 with line feeds, as pt_list_load gives it. All arguments are borrowed. */
void pt_side_table_open(pt_side_table *table, const pt_side_layout *layout, const char *path,
                        pt_text text);

/* Moves to the next row of data, or returns PT_END. Fails with PT_ERR_SYNTAX, naming the file and
 * the line, if it is not clear which commas separate the cells, or if a header lacks a column. */
pt_status pt_side_table_next(pt_side_table *table, pt_error *error);

void pt_side_table_close(pt_side_table *table);

#endif
