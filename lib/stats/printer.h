/* Writes the tables of a report. The rows either stream to the common table writer, or are held in
 * memory until a renderer can draw the whole table. */
#ifndef PT_STATS_PRINTER_H
#define PT_STATS_PRINTER_H

#include "format/table/table.h"
#include "stats/memory_table.h"

/* Draws TABLE into OUT, for a terminal or as part of an HTML page. */
typedef void pt_table_renderer(const pt_memory_table *table, pt_buffer *out);

/* Set the members down to ERROR; the others start as zeros. The first failure is kept in STATUS,
 * and later calls then do nothing. */
typedef struct pt_printer {
    pt_sink *sink; /* NULL discards the output */
    pt_table_style style;
    pt_table_renderer *renderer; /* or NULL */
    bool color;
    bool holds_output; /* the renderer's output stays in OUT for the caller */
    size_t memory;
    pt_error *error;

    pt_status status;
    pt_buffer out;
    uint64_t tables;
    const pt_table_heading *heading;
    pt_memory_table held_table;
    pt_table *table;
    pt_cell *titled_row; /* if the title is a column */
} pt_printer;

/* Records STATUS, whose message must be in printer->error, unless there was an earlier failure.
 * Returns false after any failure. */
bool pt_printer_check(pt_printer *printer, pt_status status);

/* Whether all tables share one header line, as in TSV, and so must have the same columns. */
bool pt_printer_has_one_header(const pt_printer *printer);

/* Whether data of this size, which cannot spill to disk, fits in the printer's memory. */
bool pt_printer_can_hold(const pt_printer *printer, size_t bytes);

/* HEADING is borrowed until the end of the table. */
void pt_printer_begin(pt_printer *printer, const pt_table_heading *heading);
void pt_printer_row(pt_printer *printer, const pt_cell *cells);
void pt_printer_end(pt_printer *printer);

#endif
