#include "stats/memory_table.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_PLACES = 9
};

static const pt_cell missing = {0};

static double rounded(double value, int places)
{
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    double scaled = value * scales[places];
    /* Adding zero turns -0 into 0. */
    return fabs(scaled) < 0x1p52 ? round(scaled) / scales[places] + 0.0 : value;
}

void pt_cell_serialize(pt_buffer *out, const pt_cell *cell)
{
    pt_buffer_add_char(out, (char)cell->kind);
    switch (cell->kind) {
    case PT_CELL_MISSING:
        break;
    case PT_CELL_TEXT:
        pt_buffer_add_prefixed(out, cell->text);
        break;
    case PT_CELL_INTEGER:
        pt_buffer_add_varint(out, (uint64_t)cell->integer);
        break;
    case PT_CELL_FIXED:
    case PT_CELL_TRIMMED: {
        double value = rounded(cell->decimal, cell->places);
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        pt_buffer_add_char(out, (char)cell->places);
        pt_buffer_add_be64(out, bits);
        break;
    }
    case PT_CELL_BOOLEAN:
        pt_buffer_add_char(out, (char)cell->boolean);
        break;
    }
}

pt_cell pt_cell_deserialize(pt_cursor *cursor)
{
    unsigned kind = pt_cursor_byte(cursor);
    switch (kind) {
    case PT_CELL_MISSING:
        return pt_cell_missing();
    case PT_CELL_TEXT:
        return pt_cell_text(pt_cursor_prefixed(cursor));
    case PT_CELL_INTEGER:
        return pt_cell_integer((int64_t)pt_cursor_varint(cursor));
    case PT_CELL_FIXED:
    case PT_CELL_TRIMMED: {
        int places = pt_cursor_byte(cursor);
        uint64_t bits = pt_cursor_be64(cursor);
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        if (places > MAX_PLACES)
            break;
        return kind == PT_CELL_FIXED ? pt_cell_fixed(value, places)
                                     : pt_cell_trimmed(value, places);
    }
    case PT_CELL_BOOLEAN:
        return pt_cell_boolean(pt_cursor_byte(cursor) != 0);
    default:
        break;
    }
    pt_cursor_fail(cursor);
    return pt_cell_missing();
}

double pt_cell_number_or_nan(const pt_cell *cell)
{
    if (cell->kind == PT_CELL_INTEGER)
        return (double)cell->integer;
    return cell->kind == PT_CELL_FIXED || cell->kind == PT_CELL_TRIMMED ? cell->decimal : NAN;
}

bool pt_memory_table_add(pt_memory_table *table, const pt_cell *cells)
{
    size_t width = table->heading->count;
    if (!PT_RESERVE(table->cells, table->capacity, (table->rows + 1) * width))
        return false;
    pt_cell *row = table->cells + table->rows++ * width;
    for (size_t i = 0; i < width; i++) {
        row[i] = cells[i];
        if (row[i].kind == PT_CELL_TEXT)
            row[i].text = pt_arena_copy(&table->texts, row[i].text);
    }
    return !table->texts.failed;
}

size_t pt_memory_table_memory(const pt_memory_table *table)
{
    return table->capacity * sizeof *table->cells + table->texts.memory;
}

void pt_memory_table_free(pt_memory_table *table)
{
    free(table->cells);
    pt_arena_free(&table->texts);
    *table = (pt_memory_table){0};
}

const char *pt_memory_table_score_column(const pt_memory_table *table)
{
    for (size_t i = table->heading->keys; i < table->heading->count; i++)
        if (strcmp(table->heading->names[i], "side_score") == 0)
            return "side_score";
    return "score";
}

const pt_cell *pt_memory_table_cell(const pt_memory_table *table, size_t row, const char *name)
{
    for (size_t i = 0; i < table->heading->count; i++)
        if (strcmp(table->heading->names[i], name) == 0)
            return &pt_memory_table_row(table, row)[i];
    return &missing;
}

const pt_cell *pt_memory_table_lookup(const pt_memory_table *table, const char *key,
                                      const char *name)
{
    for (size_t row = 0; row < table->rows; row++) {
        const pt_cell *first = pt_memory_table_row(table, row);
        if (first->kind == PT_CELL_TEXT && pt_text_is(first->text, key))
            return pt_memory_table_cell(table, row, name);
    }
    return &missing;
}

double pt_memory_table_max(const pt_memory_table *table, const char *name)
{
    double greatest = 0;
    for (size_t row = 0; row < table->rows; row++)
        greatest = fmax(greatest, pt_memory_table_number(table, row, name));
    return greatest;
}
