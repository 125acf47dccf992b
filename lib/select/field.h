/* The tables of fields and functions that expressions can use. Each is one row, and --list-fields,
 * the suggestions for mistyped names and the test of the manual all read these rows. */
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
    PT_TAG_VALUE, /* text, but a number when it is compared with a number */
    PT_SQUARES    /* a set of squares; see pt_squares_value */
} pt_type;

/* Flags for what a value depends on, besides the parts of the game that its pt_needs names. */
enum {
    PT_DEPENDS_ON_PLY = 1,
    PT_DEPENDS_ON_SIDE = 2,
    PT_DEPENDS_ON_OPENINGS = 4,      /* the field itself reads only the moves that it needs */
    PT_DEPENDS_ON_FILE_POSITION = 8, /* the game's number or line in its file */
    PT_DEPENDS_ON_LINE = 16,         /* all moves of the current line, which may be a variation */
    PT_DEPENDS_ON_TIME_CONTROL =
        32,                         /* reads the comments if the unit of the base time is unclear */
    PT_DEPENDS_ON_TERMINATION = 64, /* reads the comments if the last may say how the game ended */
    PT_DEPENDS_ON_IT = 128,         /* the square of an enclosing where() */
    PT_DEPENDS_ON_DIRECTION = 256,  /* left and right or up and down, which symmetries exchange */

    /* These are no dependencies, but a node inherits them from its children in the same way. */
    PT_IS_DRAWN = 512,          /* --mark shows it with squares or arrows */
    PT_STARTS_WITH_MOVE = 1024, /* a sequence or a motif, so --cut starts before the move */
    PT_IS_MEMOIZED = 2048,      /* it keeps a table for the whole line */
    PT_IS_LOOP = 4096           /* it evaluates a test many times at one ply */
};

typedef struct pt_field {
    const char *name; /* NULL ends a table */
    pt_type type;
    pt_needs needs;
    unsigned depends;
    pt_cell (*value)(struct pt_evaluator *eval);
    const char *help;
    const char *const *words; /* all possible values and then NULL; or NULL if there are many */
} pt_field;

extern const pt_field pt_game_fields[];
extern const pt_field pt_ply_fields[];
extern const pt_field pt_clock_game_fields[];
extern const pt_field pt_clock_ply_fields[];
extern const pt_field pt_search_fields[];

/* The forms that "from" and "to" take where a set of squares is needed. */
extern const pt_field pt_move_square_fields[];

/* The plies at which a function evaluates its argument. For example, prev(x) has
 * PT_SPAN_PREVIOUS. */
typedef enum pt_ply_span {
    PT_SPAN_HERE,
    PT_SPAN_PREVIOUS,
    PT_SPAN_NEXT,
    PT_SPAN_GIVEN,
    PT_SPAN_LAST,
    PT_SPAN_ALL,
    PT_SPAN_OWN /* the function gets no values, and calls pt_eval_argument as it needs them */
} pt_ply_span;

/* A function or an operator. */
typedef struct pt_function {
    const char *name; /* NULL ends a table */

    /* One letter for each argument. "n" is a number, "q" a set of squares, "b" a condition and "x"
     * any value. "z" is any number of steps of a sequence, and "y" is a condition that the parser
     * compiles twice, for a symmetry. A capital is a constant that is compiled in advance: R a
     * regular expression, P a pattern, W and B a pattern for the mover and for the opponent, M
     * material, O a position, T the name of a tag, N the name of a motif, I an integer. */
    const char *argument_types;
    char result_type; /* b, n, s, t or q, as in pt_type; "=" is the last argument's type */
    unsigned depends;
    pt_ply_span span;

    /* ARGUMENTS holds the arguments that are not compiled constants. A function with PT_SPAN_ALL is
     * a fold over the plies: it gets the result so far (missing at first) and the value at the next
     * ply, and returning true ends the fold early. */
    pt_cell (*call)(struct pt_evaluator *eval, const struct pt_node *node,
                    const pt_cell *arguments);
    const char *usage;
    const char *help;
} pt_function;

extern const pt_function pt_functions[];
extern const pt_function pt_search_functions[];

/* The conversions that the compiler inserts for sets of squares. */
extern const pt_function pt_pattern_as_set, pt_set_as_set, pt_set_as_text;

/* The value of tag NAME, or a missing value. A tag whose name ends in "Elo" is parsed as a
 * rating. */
pt_cell pt_tag_value(const pt_game *game, pt_text name);

/* Appends as much of DATE as is known: "1999-05-31", "1999-05", "1999" or nothing. */
void pt_add_date(pt_buffer *out, pt_date date);

/* Formats a Polyglot key or a fingerprint as sixteen hexadecimal digits. */
pt_cell pt_hex_value(struct pt_evaluator *eval, uint64_t value);

/* The next four are for the symmetries, and are defined in color_swap.c. */

/* Returns the function that mirrors the files in the value of FIELD, or NULL if that has none. */
const pt_function *pt_mirror_function(const pt_field *field);

/* Returns the function that turns the value of the field or tag NAME into its value in the swapped
 * game, or NULL if the value stays the same. */
const pt_function *pt_color_swap_function(pt_text name, bool is_tag);

/* Returns the other player's field, such as black_loss for white_loss, or else FIELD itself. */
const pt_field *pt_color_swap_field(const pt_field *field);

/* Returns the other player's tag, such as BlackElo for WhiteElo, allocated in ARENA. A tag that
 * belongs to neither player is returned as it is. */
pt_text pt_color_swap_tag(pt_text name, pt_arena *arena);

#endif
