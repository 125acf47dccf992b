#include "stats/printer.h"

#include <stdlib.h>

#include "format/table/quote.h"

bool pt_printer_check(pt_printer *printer, pt_status status)
{
    if (printer->status == PT_OK)
        printer->status = status;
    return printer->status == PT_OK;
}

bool pt_printer_has_one_header(const pt_printer *printer)
{
    pt_table_format format = printer->style.format;
    return !printer->renderer && (format == PT_TABLE_TSV || format == PT_TABLE_CSV);
}

static bool is_printing(const pt_printer *printer)
{
    return printer->status == PT_OK && printer->sink;
}

static pt_status open_titled_table(pt_printer *printer)
{
    const pt_table_heading *heading = printer->heading;
    const char **names = calloc(heading->count + 1, sizeof *names);
    printer->titled_row = calloc(heading->count + 1, sizeof *printer->titled_row);
    if (!names || !printer->titled_row) {
        free((void *)names);
        return pt_fail_memory(printer->error);
    }
    names[0] = heading->title_name;
    for (size_t i = 0; i < heading->count; i++)
        names[i + 1] = heading->names[i];
    if (heading->title.size)
        printer->titled_row[0] = pt_cell_text(heading->title);
    pt_table_style style = printer->style;
    style.no_header |= printer->tables > 0;
    pt_status status =
        pt_table_new(style, names, heading->count + 1, &printer->table, printer->error);
    free((void *)names);
    return status;
}

static pt_status print_title(pt_printer *printer)
{
    pt_text title = printer->heading->title;
    if (printer->tables)
        pt_buffer_add_char(&printer->out, '\n');
    if (title.size && printer->style.format == PT_TABLE_MARKDOWN) {
        pt_buffer_add_string(&printer->out, "## ");
        pt_quote_markdown(&printer->out, title, &printer->style);
        pt_buffer_add_string(&printer->out, "\n\n");
    } else if (title.size) {
        pt_quote_aligned(&printer->out, title, &printer->style);
        pt_buffer_add_char(&printer->out, '\n');
    }
    return pt_sink_drain(printer->sink, &printer->out, printer->error);
}

void pt_printer_begin(pt_printer *printer, const pt_table_heading *heading)
{
    printer->heading = printer->held_table.heading = heading;
    if (!is_printing(printer) || printer->renderer)
        return;
    pt_table_format format = printer->style.format;
    if (heading->title_name && format != PT_TABLE_ALIGNED && format != PT_TABLE_MARKDOWN)
        pt_printer_check(printer, open_titled_table(printer));
    else if (pt_printer_check(printer, print_title(printer)))
        pt_printer_check(printer, pt_table_new(printer->style, heading->names, heading->count,
                                               &printer->table, printer->error));
}

bool pt_printer_can_hold(const pt_printer *printer, size_t bytes)
{
    /* With a smaller limit, even the initial allocations of an almost empty table would exceed
     * it. */
    const size_t least = 1 << 20;
    return bytes <= PT_MAX(printer->memory, least);
}

static pt_status check_memory(const pt_printer *printer)
{
    if (pt_printer_can_hold(printer,
                            pt_memory_table_memory(&printer->held_table) + printer->out.size))
        return PT_OK;
    return pt_fail(printer->error, PT_ERR_LIMIT,
                   "too many rows to draw within --memory; raise that, select fewer games, or give "
                   "--limit or --min-games");
}

void pt_printer_row(pt_printer *printer, const pt_cell *cells)
{
    if (!is_printing(printer))
        return;
    if (printer->renderer) {
        printer->status = pt_memory_table_add(&printer->held_table, cells)
                              ? check_memory(printer)
                              : pt_fail_memory(printer->error);
        return;
    }
    if (printer->titled_row) {
        memcpy(printer->titled_row + 1, cells, printer->heading->count * sizeof *cells);
        cells = printer->titled_row;
    }
    printer->status = pt_table_print(printer->table, cells, printer->sink, printer->error);
}

static pt_status draw(pt_printer *printer)
{
    if (printer->tables)
        pt_buffer_add_char(&printer->out, '\n');
    printer->held_table.color = printer->color;
    printer->renderer(&printer->held_table, &printer->out);
    return printer->holds_output ? check_memory(printer)
                                 : pt_sink_drain(printer->sink, &printer->out, printer->error);
}

void pt_printer_end(pt_printer *printer)
{
    if (is_printing(printer))
        printer->status = printer->renderer
                              ? draw(printer)
                              : pt_table_print_end(printer->table, printer->sink, printer->error);
    printer->tables++;
    pt_memory_table_free(&printer->held_table);
    pt_table_free(printer->table);
    free(printer->titled_row);
    printer->table = NULL;
    printer->titled_row = NULL;
}
