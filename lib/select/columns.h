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

/* All zeros is an empty list. Once it is filled it is read-only, so threads may share it. */
typedef struct pt_columns {
    size_t count;
    const char **names; /* NAME, or else the expression as it was typed */
    pt_needs needs;     /* the parts of a game that they may read */
    bool per_ply;       /* some value depends on the ply */
    bool per_line;      /* some value depends on the line of moves, which may be a variation */
    bool uses_time_control, uses_termination;
    const struct pt_definitions *definitions; /* the user's; set before adding; may be NULL */

    struct pt_column *items;
    pt_cell *no_cells; /* returned when memory runs out */
    size_t name_capacity, item_capacity, cell_capacity;
} pt_columns;

enum {
    PT_COLUMNS_ORDERED = 1,   /* an item may end with ":r", for the reverse order */
    PT_COLUMNS_NAMES_ONLY = 2 /* every value is false, so the list may use unknown definitions */
};

/* Compiles and appends the items of LIST, which has the form "[NAME=]EXPRESSION,...". OPENINGS is
 * loaded if they need it, and must outlive COLUMNS. Fails with PT_ERR_SYNTAX and a message that
 * says where in LIST the mistake is. */
pt_status pt_columns_add(pt_columns *columns, pt_text list, unsigned flags, pt_openings *openings,
                         pt_error *error);

void pt_columns_free(pt_columns *columns);

/* Whether the value of item INDEX depends on the ply. */
bool pt_columns_item_is_per_ply(const pt_columns *columns, size_t index);

/* Returns the values at the evaluator's game and ply, valid until the evaluator is used again.
 * Never returns NULL: if memory runs out the values are missing, and pt_evaluator_status reports
 * it. */
const pt_cell *pt_columns_cells(const pt_columns *columns, pt_evaluator *evaluator);

/* Appends a sort key made from all the values. memcmp puts such keys in the order that -k asks
 * for. */
void pt_columns_sort_key(const pt_columns *columns, pt_evaluator *evaluator, pt_buffer *key);

/* Appends a sort key for one value, in natural sort order. Numbers, and text that begins with a
 * whole number, come first. Text is ordered by its letters, ignoring case and accents, and runs of
 * digits are ordered by value: "2", "2.9", "2.10", "3". Missing values come last, even with
 * REVERSE.
 *
 * Only equal values have equal keys, and no key is a prefix of another, so keys can be
 * concatenated. */
void pt_sort_key_add(pt_buffer *key, const pt_cell *value, bool reverse);

/* The first ply that gets a row when the user has not chosen plies. That is ply 1, except for a
 * line of EPD or FEN, which has only ply 0. READER may be NULL; otherwise it must have read the
 * game's moves. */
size_t pt_columns_first_ply(const pt_reader *reader);

/* Some fields read the comments of only certain games, so their NEEDS does not include those. This
 * reads them for READER's game. Call it if the evaluator will have no reader, before the game is
 * edited. Returns false if the game is broken. */
bool pt_columns_read_ahead(const pt_columns *columns, pt_reader *reader);

#endif
