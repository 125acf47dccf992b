#include "format/table/table.h"

#include <stdlib.h>

#include "format/table/json.h"
#include "format/table/layout.h"

const char *const pt_table_format_names[] = {"table", "tsv", "csv", "json", "markdown", NULL};

typedef struct dialect {
    pt_quoter *quote;
    char separator;
    bool is_laid_out;
} dialect;

static const dialect dialects[] = {
    [PT_TABLE_ALIGNED] = {pt_quote_aligned, '\t', true},
    [PT_TABLE_TSV] = {pt_quote_tsv, '\t', false},
    [PT_TABLE_CSV] = {pt_quote_csv, ',', false},
    [PT_TABLE_JSON] = {pt_quote_json, ',', false},
    [PT_TABLE_MARKDOWN] = {pt_quote_markdown, '\t', true},
};

struct pt_table {
    /* Workers read these, so they never change. */
    pt_table_style style;
    const dialect *dialect;
    size_t count;
    pt_buffer keys;     /* for JSON: what precedes each value, such as ,"games": */
    size_t *key_bounds; /* COUNT + 1 offsets into those */

    pt_buffer header; /* until it is put */
    pt_layout layout;
    pt_buffer row; /* these two are for printing */
    pt_buffer out;
};

bool pt_table_format_named(const char *name, pt_table_format *format)
{
    for (size_t i = 0; pt_table_format_names[i]; i++) {
        if (strcmp(name, pt_table_format_names[i]) == 0) {
            *format = (pt_table_format)i;
            return true;
        }
    }
    return false;
}

pt_table_style pt_table_style_for(const pt_sink *sink)
{
    bool terminal = pt_sink_is_terminal(sink);
    return (pt_table_style){.format = terminal ? PT_TABLE_ALIGNED : PT_TABLE_TSV,
                            .terminal = terminal};
}

static void prepare_keys(pt_table *table, const char *const *names)
{
    for (size_t i = 0; i < table->count; i++) {
        pt_buffer_add_char(&table->keys, i ? ',' : '{');
        table->dialect->quote(&table->keys, pt_text_of(names[i]), &table->style);
        pt_buffer_add_char(&table->keys, ':');
        table->key_bounds[i + 1] = table->keys.size;
    }
}

static void prepare_header(pt_table *table, const char *const *names)
{
    for (size_t i = 0; i < table->count; i++) {
        if (i)
            pt_buffer_add_char(&table->header, table->dialect->separator);
        if (table->dialect->is_laid_out)
            pt_buffer_add_char(&table->header, PT_LAYOUT_NEUTRAL);
        table->dialect->quote(&table->header, pt_text_of(names[i]), &table->style);
    }
    pt_buffer_add_char(&table->header, '\n');
    table->layout.header_due = true;
}

pt_status pt_table_new(pt_table_style style, const char *const *names, size_t count,
                       pt_table **table, pt_error *error)
{
    *table = NULL;
    if (count == 0)
        return pt_fail(error, PT_ERR_USAGE, "a table needs a column");
    pt_table *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->style = style;
    fresh->dialect = &dialects[style.format];
    fresh->count = count;
    fresh->key_bounds = calloc(count + 1, sizeof *fresh->key_bounds);
    fresh->layout = (pt_layout){.columns = calloc(count, sizeof(pt_layout_column)),
                                .count = count,
                                .markdown = style.format == PT_TABLE_MARKDOWN};
    bool allocated = fresh->key_bounds && fresh->layout.columns;
    if (allocated && style.format == PT_TABLE_JSON)
        prepare_keys(fresh, names);
    else if (allocated && !style.no_header)
        prepare_header(fresh, names);
    if (!allocated || fresh->keys.failed || fresh->header.failed) {
        pt_table_free(fresh);
        return pt_fail_memory(error);
    }
    *table = fresh;
    return PT_OK;
}

void pt_table_free(pt_table *table)
{
    if (!table)
        return;
    pt_buffer_free(&table->keys);
    free(table->key_bounds);
    pt_buffer_free(&table->header);
    free(table->layout.columns);
    pt_buffer_free(&table->layout.page);
    pt_buffer_free(&table->row);
    pt_buffer_free(&table->out);
    free(table);
}

static void json_row(const pt_table *table, const pt_cell *cells, pt_buffer *rows)
{
    const size_t *bounds = table->key_bounds;
    for (size_t i = 0; i < table->count; i++) {
        pt_buffer_add(rows, table->keys.data + bounds[i], bounds[i + 1] - bounds[i]);
        pt_json_format(rows, &cells[i]);
    }
    pt_buffer_add_string(rows, "}\n");
}

static char layout_mark(const pt_cell *cell)
{
    if (cell->kind == PT_CELL_MISSING || (cell->kind == PT_CELL_TEXT && cell->text.size == 0))
        return PT_LAYOUT_NEUTRAL;
    if (cell->kind == PT_CELL_TEXT || cell->kind == PT_CELL_BOOLEAN)
        return PT_LAYOUT_TEXT;
    return PT_LAYOUT_NUMBER;
}

void pt_table_row(const pt_table *table, const pt_cell *cells, pt_buffer *rows)
{
    if (table->style.format == PT_TABLE_JSON) {
        json_row(table, cells, rows);
        return;
    }
    size_t start = rows->size;
    for (size_t i = 0; i < table->count; i++) {
        if (i)
            pt_buffer_add_char(rows, table->dialect->separator);
        if (table->dialect->is_laid_out)
            pt_buffer_add_char(rows, layout_mark(&cells[i]));
        if (cells[i].kind == PT_CELL_TEXT)
            table->dialect->quote(rows, cells[i].text, &table->style);
        else
            pt_cell_format(rows, &cells[i]);
    }
    /* Readers of CSV drop a blank line. */
    if (rows->size == start && table->style.format == PT_TABLE_CSV)
        pt_buffer_add_string(rows, "\"\"");
    pt_buffer_add_char(rows, '\n');
}

static void put_rows(pt_table *table, pt_text rows, pt_buffer *out)
{
    if (table->dialect->is_laid_out)
        pt_layout_add(&table->layout, rows, out);
    else
        pt_buffer_add_text(out, rows);
}

void pt_table_put(pt_table *table, pt_text rows, pt_buffer *out)
{
    if (table->header.size) {
        put_rows(table, pt_buffer_text(&table->header), out);
        pt_buffer_free(&table->header);
    }
    put_rows(table, rows, out);
}

void pt_table_end(pt_table *table, pt_buffer *out)
{
    pt_table_put(table, PT_TEXT(""), out);
    pt_layout_flush(&table->layout, out);
}

pt_status pt_table_print_rows(pt_table *table, pt_text rows, pt_sink *sink, pt_error *error)
{
    if (!table->dialect->is_laid_out && table->header.size == 0)
        return pt_sink_write(sink, rows, error);
    pt_table_put(table, rows, &table->out);
    return pt_sink_drain(sink, &table->out, error);
}

pt_status pt_table_print(pt_table *table, const pt_cell *cells, pt_sink *sink, pt_error *error)
{
    table->row.size = 0;
    pt_table_row(table, cells, &table->row);
    if (table->row.failed)
        return pt_sink_drain(sink, &table->row, error);
    return pt_table_print_rows(table, pt_buffer_text(&table->row), sink, error);
}

pt_status pt_table_print_end(pt_table *table, pt_sink *sink, pt_error *error)
{
    pt_table_end(table, &table->out);
    return pt_sink_drain(sink, &table->out, error);
}
