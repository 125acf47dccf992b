/* Aligns rows in columns, a page at a time, for a terminal or as Markdown. */
#ifndef PT_FORMAT_TABLE_LAYOUT_H
#define PT_FORMAT_TABLE_LAYOUT_H

#include "base/buffer.h"

/* A row arrives as a line of cells that are separated by tabs. Each cell starts with one of
 * these marks, and its text follows. */
enum {
    PT_LAYOUT_TEXT = '<',
    PT_LAYOUT_NUMBER = '>',
    PT_LAYOUT_NEUTRAL = '=' /* a heading or a missing value */
};

typedef struct pt_layout_column {
    size_t width;
    bool has_text;
    bool has_number;
} pt_layout_column;

typedef struct pt_layout {
    pt_layout_column *columns; /* zeroed at first */
    size_t count;
    bool markdown;
    bool header_due; /* the first row of the page is the header */
    pt_buffer page;
    size_t page_rows;
} pt_layout;

/* Takes ROWS, and appends to OUT each page that they fill. */
void pt_layout_add(pt_layout *layout, pt_text rows, pt_buffer *out);

/* Appends the page so far. */
void pt_layout_flush(pt_layout *layout, pt_buffer *out);

#endif
