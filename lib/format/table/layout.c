#include "format/table/layout.h"

#include "base/utf8.h"

enum {
    PAGE_ROWS = 4096,
    PAGE_BYTES = 4 * 1024 * 1024,
    WIDEST_COLUMN = 120, /* a longer cell overflows, and does not widen its column */
    NARROWEST_MARKDOWN = 3
};

/* Takes the next cell's text from *ROW, and yields its mark. */
static char take_cell(pt_text *row, pt_text *text)
{
    *text = PT_TEXT("");
    if (!pt_text_split(row, '\t', text) || text->size == 0)
        return PT_LAYOUT_NEUTRAL;
    char mark = text->data[0];
    *text = pt_text_after(*text, 1);
    return mark;
}

static void measure(pt_layout *layout, pt_text row)
{
    for (size_t i = 0; i < layout->count; i++) {
        pt_layout_column *column = &layout->columns[i];
        pt_text text;
        char mark = take_cell(&row, &text);
        size_t width = pt_utf8_width(text);
        if (width > column->width && width <= WIDEST_COLUMN)
            column->width = width;
        if (layout->markdown && column->width < NARROWEST_MARKDOWN)
            column->width = NARROWEST_MARKDOWN;
        column->has_text |= mark == PT_LAYOUT_TEXT;
        column->has_number |= mark == PT_LAYOUT_NUMBER;
    }
}

static bool is_flush_right(const pt_layout_column *column)
{
    return column->has_number && !column->has_text;
}

static void write_row(const pt_layout *layout, pt_text row, pt_buffer *out)
{
    size_t start = out->size;
    for (size_t i = 0; i < layout->count; i++) {
        const pt_layout_column *column = &layout->columns[i];
        pt_text text;
        take_cell(&row, &text);
        size_t width = pt_utf8_width(text);
        size_t padding = width < column->width ? column->width - width : 0;
        if (layout->markdown)
            pt_buffer_add_string(out, "| ");
        pt_buffer_add_repeated(out, ' ', is_flush_right(column) ? padding : 0);
        pt_buffer_add_text(out, text);
        pt_buffer_add_repeated(out, ' ', is_flush_right(column) ? 0 : padding);
        pt_buffer_add_string(out, layout->markdown ? " " : "  ");
    }
    if (layout->markdown)
        pt_buffer_add_char(out, '|');
    while (out->size > start && out->data[out->size - 1] == ' ')
        out->size--;
    pt_buffer_add_char(out, '\n');
}

static void write_markdown_rule(const pt_layout *layout, pt_buffer *out)
{
    for (size_t i = 0; i < layout->count; i++) {
        pt_buffer_add_string(out, "| ");
        pt_buffer_add_repeated(out, '-', layout->columns[i].width - 1);
        pt_buffer_add_string(out, is_flush_right(&layout->columns[i]) ? ": " : "- ");
    }
    pt_buffer_add_string(out, "|\n");
}

void pt_layout_flush(pt_layout *layout, pt_buffer *out)
{
    pt_text row;
    for (pt_text rest = pt_buffer_text(&layout->page); pt_text_split(&rest, '\n', &row);) {
        write_row(layout, row, out);
        if (layout->header_due && layout->markdown)
            write_markdown_rule(layout, out);
        layout->header_due = false;
    }
    out->failed |= layout->page.failed;
    layout->page.size = 0;
    layout->page_rows = 0;
}

void pt_layout_add(pt_layout *layout, pt_text rows, pt_buffer *out)
{
    pt_text row;
    while (pt_text_split(&rows, '\n', &row)) {
        measure(layout, row);
        pt_buffer_add_text(&layout->page, row);
        pt_buffer_add_char(&layout->page, '\n');
        if (++layout->page_rows == PAGE_ROWS || layout->page.size >= PAGE_BYTES)
            pt_layout_flush(layout, out);
    }
}
