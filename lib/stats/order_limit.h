/* Filters, sorts and limits the rows of a report, as --min-games, -k and --limit ask, and passes
 * them to the printer. Sorting spills to disk if necessary. */
#ifndef PT_STATS_ORDER_LIMIT_H
#define PT_STATS_ORDER_LIMIT_H

#include "base/external_sort.h"
#include "stats/printer.h"

/* All zeros means all rows, in the report's default order. */
typedef struct pt_row_options {
    uint64_t min_games;
    uint64_t limit;
    pt_text order; /* COLUMN[:r],... */
} pt_row_options;

/* Set OPTIONS and PRINTER, which also keeps any failure; the rest start as zeros. */
typedef struct pt_rows {
    pt_row_options options;
    pt_printer printer;
    pt_error note; /* a note to print after the tables, or empty */

    const pt_table_heading *heading;
    size_t games_column;
    uint64_t rows_left; /* before the limit is reached */
    struct pt_row_order *order;
    size_t order_count, order_capacity;
    pt_sorter *sorter;
    pt_buffer key, serialized;
} pt_rows;

/* For each table, call pt_rows_begin, pt_rows_add for each row, and pt_rows_end, even after a
 * failure. HEADING is borrowed until then. Options that name a column which the table lacks fail
 * with PT_ERR_USAGE. */
void pt_rows_begin(pt_rows *rows, const pt_table_heading *heading);
void pt_rows_add(pt_rows *rows, const pt_cell *cells);
void pt_rows_end(pt_rows *rows);

static inline bool pt_rows_ok(const pt_rows *rows)
{
    return rows->printer.status == PT_OK;
}

/* Records an out-of-memory error unless ENOUGH is true. Returns pt_rows_ok. */
bool pt_rows_check_allocation(pt_rows *rows, bool enough);

void pt_rows_free(pt_rows *rows);

#endif
