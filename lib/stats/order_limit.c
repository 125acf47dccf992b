#include "stats/order_limit.h"

#include <stdlib.h>

#include "base/suggest.h"
#include "select/columns.h"

typedef struct pt_row_order {
    size_t column;
    bool reverse;
} row_order;

bool pt_rows_check_allocation(pt_rows *rows, bool enough)
{
    if (pt_rows_ok(rows) && !enough)
        rows->printer.status = pt_fail_memory(rows->printer.error);
    return pt_rows_ok(rows);
}

static void order_by(pt_rows *rows, row_order order)
{
    if (pt_rows_check_allocation(
            rows, PT_RESERVE(rows->order, rows->order_capacity, rows->order_count + 1)))
        rows->order[rows->order_count++] = order;
}

/* Parses the next item of -k by comparing it with each column name. The list cannot be split at
 * commas first, because a column may have a name like "bin(elo, 100)". */
static bool take_order(const pt_table_heading *heading, pt_text *list, row_order *order)
{
    for (size_t i = 0; i < heading->count; i++) {
        pt_text rest = *list;
        if (!pt_text_take(&rest, heading->names[i]))
            continue;
        *order = (row_order){i, pt_text_take(&rest, ":r")};
        if (rest.size == 0 || pt_text_take(&rest, ",")) {
            *list = pt_text_trim(rest);
            return true;
        }
    }
    return false;
}

static pt_status fail_unknown_column(const pt_table_heading *heading, pt_text list, pt_error *error)
{
    pt_text name = list;
    pt_text_split(&list, ',', &name);
    pt_suggestion suggestion = {.typed = name};
    pt_buffer all = {0};
    for (size_t i = 0; i < heading->count; i++) {
        pt_suggest(&suggestion, heading->names[i]);
        pt_buffer_printf(&all, " %s", heading->names[i]);
    }
    if (suggestion.best)
        pt_error_set(error, "-k: '%.*s' is not a column; did you mean '%s'?", PT_TEXT_ARG(name),
                     suggestion.best);
    else
        pt_error_set(error, "-k: '%.*s' is not a column; this table has%s", PT_TEXT_ARG(name),
                     pt_buffer_string(&all));
    pt_buffer_free(&all);
    return PT_ERR_USAGE;
}

static void prepare_order(pt_rows *rows, pt_text list)
{
    pt_printer *printer = &rows->printer;
    for (row_order order; list.size && pt_rows_ok(rows);) {
        if (take_order(rows->heading, &list, &order))
            order_by(rows, order);
        else
            printer->status = fail_unknown_column(rows->heading, list, printer->error);
    }
    for (size_t i = 0; i < rows->heading->keys; i++)
        order_by(rows, (row_order){i, false});
    if (pt_rows_ok(rows))
        printer->status = pt_sorter_new(printer->memory, NULL, &rows->sorter, printer->error);
}

static size_t find_column(const pt_table_heading *heading, const char *name)
{
    size_t i = 0;
    while (i < heading->count && strcmp(heading->names[i], name) != 0)
        i++;
    return i;
}

void pt_rows_begin(pt_rows *rows, const pt_table_heading *heading)
{
    const pt_row_options *options = &rows->options;
    rows->heading = heading;
    rows->order_count = 0;
    rows->rows_left = options->limit   ? options->limit
                      : heading->limit ? heading->limit
                                       : UINT64_MAX;
    rows->games_column = find_column(heading, "games");
    if (pt_rows_ok(rows) && options->min_games && rows->games_column == heading->count)
        rows->printer.status = pt_fail(rows->printer.error, PT_ERR_USAGE,
                                       "--min-games: this report has no column of games");
    if (options->order.size)
        prepare_order(rows, options->order);
    else if (heading->order)
        prepare_order(rows, pt_text_of(heading->order));
    pt_printer_begin(&rows->printer, heading);
}

static void print_row(pt_rows *rows, const pt_cell *cells)
{
    if (!rows->rows_left)
        return;
    rows->rows_left--;
    pt_printer_row(&rows->printer, cells);
}

void pt_rows_add(pt_rows *rows, const pt_cell *cells)
{
    uint64_t least = rows->options.min_games;
    if (!pt_rows_ok(rows) || (least && (uint64_t)cells[rows->games_column].integer < least))
        return;
    if (!rows->sorter) {
        print_row(rows, cells);
        return;
    }
    rows->key.size = rows->serialized.size = 0;
    for (size_t i = 0; i < rows->order_count; i++)
        pt_sort_key_add(&rows->key, &cells[rows->order[i].column], rows->order[i].reverse);
    for (size_t i = 0; i < rows->heading->count; i++)
        pt_cell_serialize(&rows->serialized, &cells[i]);
    if (pt_rows_check_allocation(rows, !rows->key.failed && !rows->serialized.failed))
        rows->printer.status =
            pt_sorter_add(rows->sorter, pt_buffer_text(&rows->key),
                          pt_buffer_text(&rows->serialized), rows->printer.error);
}

static void print_sorted_rows(pt_rows *rows)
{
    size_t width = rows->heading->count;
    pt_cell *cells = calloc(width, sizeof *cells);
    pt_rows_check_allocation(rows, cells != NULL);
    while (cells && rows->rows_left && pt_rows_ok(rows)) {
        pt_text key;
        pt_text serialized;
        pt_status status = pt_sorter_next(rows->sorter, &key, &serialized, rows->printer.error);
        if (status == PT_END || !pt_printer_check(&rows->printer, status))
            break;
        pt_cursor cursor = pt_cursor_of(serialized);
        for (size_t i = 0; i < width; i++)
            cells[i] = pt_cell_deserialize(&cursor);
        print_row(rows, cells);
    }
    free(cells);
}

void pt_rows_end(pt_rows *rows)
{
    if (rows->sorter)
        print_sorted_rows(rows);
    pt_sorter_free(rows->sorter);
    rows->sorter = NULL;
    pt_printer_end(&rows->printer);
}

void pt_rows_free(pt_rows *rows)
{
    free(rows->order);
    pt_buffer_free(&rows->key);
    pt_buffer_free(&rows->serialized);
    pt_buffer_free(&rows->printer.out);
}
