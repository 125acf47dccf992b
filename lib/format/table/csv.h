/* Splits rows of CSV and TSV into cells. */
#ifndef PT_FORMAT_TABLE_CSV_H
#define PT_FORMAT_TABLE_CSV_H

#include "base/buffer.h"

/* The separators of cells, the least ambiguous first. */
#define PT_CSV_SEPARATORS "\t;,"

typedef struct pt_csv_cell {
    pt_text text; /* as it was written, without the quotes around it */
    bool is_quoted;
    bool is_last; /* of its row */
} pt_csv_cell;

/* Takes a cell, and the separator or line feed after it, from *REST. A quoted cell may hold
 * separators and line ends. Quotes that do not enclose the whole cell are ordinary text. */
pt_csv_cell pt_csv_take(pt_text *rest, char separator);

/* Appends the text of CELL. In a quoted cell, "" and R's \" each stand for one quote. */
void pt_csv_add_unquoted(pt_buffer *out, pt_csv_cell cell);

/* Whether LINE has nothing but separators, quotes and white space. */
bool pt_csv_is_empty_row(pt_text line);

#endif
