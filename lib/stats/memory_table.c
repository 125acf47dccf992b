#include "stats/memory_table.h"

#include <stdlib.h>

enum {
    MOST_PLACES = 9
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
        if (places > MOST_PLACES)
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

bool pt_memory_table_add(pt_memory_table *sheet, const pt_cell *cells)
{
    size_t width = sheet->heading->count;
    if (!PT_RESERVE(sheet->cells, sheet->capacity, (sheet->rows + 1) * width))
        return false;
    pt_cell *row = sheet->cells + sheet->rows++ * width;
    for (size_t i = 0; i < width; i++) {
        row[i] = cells[i];
        if (row[i].kind == PT_CELL_TEXT)
            row[i].text = pt_arena_copy(&sheet->texts, row[i].text);
    }
    return !sheet->texts.failed;
}

size_t pt_memory_table_memory(const pt_memory_table *sheet)
{
    return sheet->capacity * sizeof *sheet->cells + sheet->texts.memory;
}

void pt_memory_table_free(pt_memory_table *sheet)
{
    free(sheet->cells);
    pt_arena_free(&sheet->texts);
    *sheet = (pt_memory_table){0};
}

const char *pt_memory_table_score_column(const pt_memory_table *sheet)
{
    for (size_t i = sheet->heading->keys; i < sheet->heading->count; i++)
        if (strcmp(sheet->heading->names[i], "side_score") == 0)
            return "side_score";
    return "score";
}

const pt_cell *pt_memory_table_cell(const pt_memory_table *sheet, size_t row, const char *name)
{
    for (size_t i = 0; i < sheet->heading->count; i++)
        if (strcmp(sheet->heading->names[i], name) == 0)
            return &pt_memory_table_row(sheet, row)[i];
    return &missing;
}

const pt_cell *pt_memory_table_lookup(const pt_memory_table *sheet, const char *key,
                                      const char *name)
{
    for (size_t row = 0; row < sheet->rows; row++) {
        const pt_cell *first = pt_memory_table_row(sheet, row);
        if (first->kind == PT_CELL_TEXT && pt_text_is(first->text, key))
            return pt_memory_table_cell(sheet, row, name);
    }
    return &missing;
}

double pt_memory_table_max(const pt_memory_table *sheet, const char *name)
{
    double greatest = 0;
    for (size_t row = 0; row < sheet->rows; row++)
        greatest = fmax(greatest, pt_memory_table_number(sheet, row, name));
    return greatest;
}
