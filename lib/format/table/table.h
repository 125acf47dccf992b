/* The table printer. A tool that has its rows at hand does this, and checks each status:
 *
 *     static const char *const names[] = {"san", "games", "score"};
 *     pt_table_new(style, names, PT_COUNT(names), &table, error);
 *     for (...) {
 *         pt_cell row[] = {pt_cell_text(san), pt_cell_count(games), pt_cell_fixed(score, 1)};
 *         pt_table_print(table, row, sink, error);
 *     }
 *     pt_table_print_end(table, sink, error);
 *     pt_table_free(table);
 *
 * With workers, each calls pt_table_row on a buffer of its own, and one thread at a time hands
 * those buffers, in order, to pt_table_print_rows. */
#ifndef PT_FORMAT_TABLE_TABLE_H
#define PT_FORMAT_TABLE_TABLE_H

#include "format/table/cell.h"
#include "format/table/quote.h"
#include "io/sink.h"

/* The names of the formats, in their order, and then NULL. */
extern const char *const pt_table_format_names[];

/* False if NAME is none of those. */
bool pt_table_format_named(const char *name, pt_table_format *format);

/* What SINK gets unless the user chooses: aligned on a terminal, else TSV. */
pt_table_style pt_table_style_for(const pt_sink *sink);

typedef struct pt_table pt_table;

/* A table of COUNT columns, at least one. NAMES are copied. */
pt_status pt_table_new(pt_table_style style, const char *const *names, size_t count,
                       pt_table **table, pt_error *error);

/* TABLE may be NULL. */
void pt_table_free(pt_table *table);

/* Appends one row, with a cell for each column, to ROWS. Any thread may call it until the table
 * is freed. In TSV, CSV and JSON the row is final text. In the other formats it still has to be
 * aligned. */
void pt_table_row(const pt_table *table, const pt_cell *cells, pt_buffer *rows);

/* Takes any number of whole ROWS, and appends to OUT what is ready: the header first, then the
 * rows. Rows that must be aligned are buffered in pages of some thousands, and columns may widen
 * from one page to the next. The output does not depend on how the rows are divided among calls. */
void pt_table_put(pt_table *table, pt_text rows, pt_buffer *out);

/* Appends what is still held: at least the header, if that has not come yet. */
void pt_table_end(pt_table *table, pt_buffer *out);

/* The same, to a sink: one row, rows from pt_table_row, and the end. */
pt_status pt_table_print(pt_table *table, const pt_cell *cells, pt_sink *sink, pt_error *error);
pt_status pt_table_print_rows(pt_table *table, pt_text rows, pt_sink *sink, pt_error *error);
pt_status pt_table_print_end(pt_table *table, pt_sink *sink, pt_error *error);

#endif
