/* The vocabulary of expressions. Each field and function is one row, from which also come the
 * help, the hints at mistyped names and the check of the manual. */
#ifndef PT_SELECT_FIELD_H
#define PT_SELECT_FIELD_H

#include "format/batch.h"
#include "format/table/cell.h"
#include "game/date.h"

struct pt_evaluator;
struct pt_node;

typedef enum pt_type {
    PT_BOOLEAN,
    PT_NUMBER,
    PT_STRING,
    PT_TAG_VALUE /* text, which is a number beside a number */
} pt_type;

/* What a value depends on, besides the parts of the game that its pt_needs names. */
enum {
    PT_DEPENDS_ON_PLY = 1,
    PT_DEPENDS_ON_SIDE = 2,
    PT_DEPENDS_ON_OPENINGS = 4,      /* it reads just the moves that it needs */
    PT_DEPENDS_ON_FILE_POSITION = 8, /* where the game stands in its file */
    PT_DEPENDS_ON_LINE =
        16, /* the whole line of moves: the main line, or a variation being searched */
    PT_DEPENDS_ON_TIME_CONTROL =
        32, /* it reads the comments only if they must show the unit of a base */
    PT_DEPENDS_ON_TERMINATION =
        64 /* it reads the comments only if the last may say how the game ended */
};

typedef struct pt_field {
    const char *name; /* NULL ends a table */
    pt_type type;
    pt_needs needs;
    unsigned depends;
    pt_cell (*value)(struct pt_evaluator *eval);
    const char *help;
    const char *const *words; /* all its values, ending with NULL; or NULL if they are many */
} pt_field;

extern const pt_field pt_game_fields[];
extern const pt_field pt_ply_fields[];
extern const pt_field pt_clock_game_fields[];
extern const pt_field pt_clock_ply_fields[];

/* The plies at which a function takes its argument. */
typedef enum pt_ply_span {
    PT_SPAN_HERE,
    PT_SPAN_PREVIOUS,
    PT_SPAN_NEXT,
    PT_SPAN_GIVEN,
    PT_SPAN_LAST,
    PT_SPAN_ALL
} pt_ply_span;

/* A function or an operator. */
typedef struct pt_function {
    const char *name; /* NULL ends a table */

    /* A letter an argument: n is a number, and x anything. The capitals are constants, which are
     * compiled: a Regular expression, a Pattern, Material, a pOsition, a Tag's name, an Integer. */
    const char *argument_types;
    char result_type; /* b, n, s, t as in pt_type; = for the type of the last argument */
    unsigned depends;
    pt_ply_span span;

    /* ARGUMENTS are those that are not constants. For PT_SPAN_ALL they are the result so far,
     * missing at first, and the value at the next ply; true ends the search. */
    pt_cell (*call)(struct pt_evaluator *eval, const struct pt_node *node,
                    const pt_cell *arguments);
    const char *usage;
    const char *help;
} pt_function;

extern const pt_function pt_functions[];

/* The value of a tag. NAME's ending in "Elo" makes it a rating. */
pt_cell pt_tag_value(const pt_game *game, pt_text name);

/* Appends as much of DATE as is known: "1999-05-31", "1999-05", "1999" or nothing. */
void pt_add_date(pt_buffer *out, pt_date date);

/* A Polyglot key or a fingerprint, as sixteen hexadecimal digits. */
pt_cell pt_hex_value(struct pt_evaluator *eval, uint64_t value);

#endif
