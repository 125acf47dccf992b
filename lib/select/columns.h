/* Lists of fields and expressions: the values of --fields, --by and -k.
 *
 *     pt_columns columns = {0};
 *     pt_columns_add(&columns, PT_TEXT("White,decade=bin(year, 10)"), 0, &openings, error);
 *
 *     pt_evaluator_start(evaluator, job->game, job->reader);
 *     pt_table_row(table, pt_columns_cells(&columns, evaluator), job->out);
 *     return pt_evaluator_status(evaluator, job->error);
 */
#ifndef PT_SELECT_COLUMNS_H
#define PT_SELECT_COLUMNS_H

#include "format/table/cell.h"
#include "select/evaluator.h"
#include "select/openings.h"

/* All zeros is an empty list. Once it is filled, any thread may use it. */
typedef struct pt_columns {
    size_t count;
    const char **names; /* for pt_table_new: NAME, or else the expression as it was written */
    pt_needs needs;     /* the most that they read; with a reader, they do so themselves */
    bool per_ply;       /* some value depends on the ply */
    bool per_line;      /* some value depends on the line of moves, which may be a variation */
    bool uses_openings, uses_time_control, uses_termination;

    struct pt_column *items;
    pt_cell *no_cells; /* all missing, for when memory runs out */
    size_t name_capacity, item_capacity, cell_capacity;
} pt_columns;

enum {
    PT_COLUMNS_ORDERED = 1 /* an item may end with ":r", for the reverse order */
};

/* Appends the items of LIST, "[NAME=]EXPRESSION,...". OPENINGS is loaded if they need it, and must
 * outlive them. Fails with PT_ERR_SYNTAX and a message that names the column of the fault. */
pt_status pt_columns_add(pt_columns *columns, pt_text list, unsigned flags, pt_openings *openings,
                         pt_error *error);

void pt_columns_free(pt_columns *columns);

/* The values at the evaluator's game and ply. They last until its next use. Never NULL: if memory
 * runs out they are missing, and pt_evaluator_status says so. */
const pt_cell *pt_columns_cells(const pt_columns *columns, pt_evaluator *evaluator);

/* Appends a key of all the values, which memcmp puts in the order that -k asks for. */
void pt_columns_sort_key(const pt_columns *columns, pt_evaluator *evaluator, pt_buffer *key);

/* Appends a key of one value. Numbers come first, with text that begins with a whole number. Text
 * goes by its letters, whatever their case and accents, and by the value of its runs of digits:
 * "2", "2.9", "2.10", "3". Missing values come last, also in REVERSE. Only equal values have equal
 * keys, and no key begins another, so that keys can be joined. */
void pt_sort_key_add(pt_buffer *key, const pt_cell *value, bool reverse);

/* The first ply with a row where none is chosen: the first move, but the start for a line of EPD or
 * FEN, which has nothing else. READER, which may be NULL, has read the moves of its game. */
size_t pt_columns_first_ply(const pt_reader *reader);

/* Reads what COLUMNS need of READER's game beyond their NEEDS. Call it before the game is edited,
 * if the evaluator will have no reader. False if the game is broken. */
bool pt_columns_read_ahead(const pt_columns *columns, pt_reader *reader);

#endif
