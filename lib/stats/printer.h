/* Where a report's tables go: to the table printer, or whole to a view that draws them. */
#ifndef PT_STATS_PRINTER_H
#define PT_STATS_PRINTER_H

#include "format/table/table.h"
#include "stats/memory_table.h"

/* Appends a picture of TABLE, for a terminal or as part of a page. */
typedef void pt_table_renderer(const pt_memory_table *table, bool color, pt_buffer *out);

/* Set the first members; the rest start as zeros. The first failure is kept in STATUS, and makes
 * the later calls do nothing. */
typedef struct pt_printer {
    pt_sink *sink; /* NULL: all is dropped */
    pt_table_style style;
    pt_table_renderer *renderer; /* or NULL */
    bool color;
    bool holds_output; /* what VIEW draws stays in OUT */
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

/* Keeps STATUS, whose message is in printer->error, unless it is PT_OK. False after any failure. */
bool pt_printer_check(pt_printer *printer, pt_status status);

/* Whether all tables come under one header, and so must have the same columns. */
bool pt_printer_has_one_header(const pt_printer *printer);

/* Whether so many BYTES, which cannot be spilled, are within its memory. */
bool pt_printer_can_hold(const pt_printer *printer, size_t bytes);

/* HEADING is borrowed until the end of the table. */
void pt_printer_begin(pt_printer *printer, const pt_table_heading *heading);
void pt_printer_row(pt_printer *printer, const pt_cell *cells);
void pt_printer_end(pt_printer *printer);

#endif
