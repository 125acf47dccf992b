#include "format/table/cell.h"

#include <math.h>

static void format_integer(pt_buffer *out, int64_t value)
{
    if (value < 0)
        pt_buffer_add_char(out, '-');
    pt_buffer_add_unsigned(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

static void format_fixed(pt_buffer *out, double value, int places)
{
    size_t start = out->size;
    pt_buffer_add_number(out, value, places);
    pt_text number = pt_text_after(pt_buffer_text(out), start);
    const char *point = memchr(number.data, '.', number.size);
    size_t written = point ? number.size - (size_t)(point - number.data) - 1 : 0;
    if (!point && places)
        pt_buffer_add_char(out, '.');
    pt_buffer_add_repeated(out, '0', (size_t)places - written);
}

static void format_significant(pt_buffer *out, double value)
{
    pt_buffer_printf(out, "%.15g", value);
    if (value == floor(value) && fabs(value) < 1e15)
        pt_buffer_add_string(out, ".0");
}

void pt_cell_format(pt_buffer *out, const pt_cell *cell)
{
    switch (cell->kind) {
    case PT_CELL_MISSING:
        break;
    case PT_CELL_TEXT:
        pt_buffer_add_text(out, cell->text);
        break;
    case PT_CELL_INTEGER:
        format_integer(out, cell->integer);
        break;
    case PT_CELL_FIXED:
        if (cell->places == PT_SIGNIFICANT)
            format_significant(out, cell->decimal);
        else
            format_fixed(out, cell->decimal, cell->places);
        break;
    case PT_CELL_TRIMMED:
        pt_buffer_add_number(out, cell->decimal, cell->places);
        break;
    case PT_CELL_BOOLEAN:
        pt_buffer_add_string(out, cell->boolean ? "true" : "false");
        break;
    }
}
