/* The expression language of -e, --fields and --by. expression_parser.c and ast.c parse an
 * expression into a syntax tree. vm.c compiles the tree to code for a stack machine, and runs it.
 * Only the functions with PT_SPAN_OWN call the machine again, and at most PT_MAX_NESTING deep, so
 * deep input cannot overflow the C stack. */
#ifndef PT_SELECT_EXPRESSION_H
#define PT_SELECT_EXPRESSION_H

#include "format/lines/position_argument.h"
#include "select/evaluator.h"
#include "select/field.h"
#include "select/piece_pattern.h"

struct pt_definition;

enum {
    PT_MAX_EXPRESSION_DEPTH = 200,
    PT_MAX_EXPRESSION_SIZE = 128 << 10,
    PT_MAX_NESTING = 16, /* of functions with PT_SPAN_OWN */
    PT_MAX_LOOPS = 4,    /* of those among them with PT_IS_LOOP */
    PT_LOOKAHEAD = 3
};

#define PT_NO_NODE UINT32_MAX

typedef enum pt_node_kind {
    PT_NODE_CONSTANT,
    PT_NODE_TAG,
    PT_NODE_FIELD,
    PT_NODE_CALL,
    PT_NODE_AND, /* the children of AND and OR are sorted by cost */
    PT_NODE_OR,
    PT_NODE_REMOVED /* it was merged into its parent, and has no code */
} pt_node_kind;

/* How a comparison compares text. */
typedef enum pt_text_order {
    PT_COMPARE_BYTES,
    PT_COMPARE_DATES, /* ignores separators; "?" is neither less nor greater */
    PT_COMPARE_MOVES  /* "Qh7" also equals "Qh7+" and "Qh7#" */
} pt_text_order;

/* A node of the syntax tree. Nodes refer to each other by their index in pt_expression's NODES,
 * where children come before their parent. */
typedef struct pt_node {
    pt_node_kind kind;
    pt_type type;
    pt_needs needs;
    unsigned depends;
    unsigned cost;
    size_t offset; /* in the source */
    uint32_t first_child, next_sibling, arity;
    uint32_t start, size; /* of its code */

    pt_cell constant; /* also a tag's name, or a function's integer */
    const pt_field *field;
    const pt_function *function;
    bool between_tags;   /* two tags, compared as numbers if both are numbers */
    uint8_t may_be_none; /* for != and !~: a bit for each operand where missing means "none" and not
                            "unknown" */
    pt_text_order text_order;
    bool swaps_colors, mirrors_files; /* the symmetry under which a call was compiled */
    unsigned nesting, loops;          /* see PT_MAX_NESTING and PT_MAX_LOOPS */

    /* The node is false if pt_move_to of this ply's move is in the first of these sets, or that of
     * the next move in the second, and so on. Most plies are thus rejected without a position. */
    pt_bitboard excluded_targets[PT_LOOKAHEAD];
    const struct pt_sequence *sequence;
    pt_regex *regex;
    pt_position_list positions;
    union {
        const pt_pattern *pattern;
        const pt_material_range *material;
        const struct pt_motif *motif;
    };
} pt_node;

/* Begins the definition of a pt_function's CALL. Most functions use only some of the parameters. */
#define PT_FUNCTION(name)                                                                          \
    static pt_cell name(pt_evaluator *eval __attribute__((unused)),                                \
                        const pt_node *node __attribute__((unused)),                               \
                        const pt_cell *values __attribute__((unused)))

/* All zeros is empty, and can be freed. Once it is compiled it is read-only, so threads may share
 * it. */
typedef struct pt_expression {
    pt_node *nodes; /* the last is the root */
    size_t node_count, node_capacity;
    struct pt_instruction *code;
    const pt_openings *openings;
    pt_arena arena;
    const pt_read_options *read; /* set before compiling, for position(); may be NULL */
    bool swaps_colors;  /* set before compiling: White means Black, and the board is mirrored */
    bool has_swapped;   /* set if SWAPS_COLORS changed anything */
    bool mirrors_files; /* while the second half of mirror() is compiled */
    const struct pt_definitions *definitions; /* the user's; set before compiling; may be NULL */
} pt_expression;

/* Records that something was compiled that is different when the colours are swapped. */
static inline void pt_expression_note_squares(pt_expression *expression)
{
    expression->has_swapped |= expression->swaps_colors;
}

/* Compiles the expression that begins at *OFFSET of SOURCE. If IN_LIST is set, a comma or a colon
 * may end it, and *OFFSET is left there. OPENINGS is loaded if it is needed. The message of
 * PT_ERR_SYNTAX begins with "column N: ", unless the error is in a file of openings. */
pt_status pt_expression_compile(pt_expression *expression, pt_text source, size_t *offset,
                                bool in_list, pt_openings *openings, pt_error *error);

/* Parses DEFINITION, an item of DEFINITIONS without parameters, only to find its errors. A message
 * begins with the file, the line and the column. */
pt_status pt_definition_check(const struct pt_definitions *definitions,
                              const struct pt_definition *definition, const pt_read_options *read,
                              pt_error *error);

void pt_expression_free(pt_expression *expression);

static inline const pt_node *pt_expression_root(const pt_expression *expression)
{
    return &expression->nodes[expression->node_count - 1];
}

/* Generates the code for a complete tree. Returns false if memory ran out. */
bool pt_expression_emit_code(pt_expression *expression);

/* Evaluates NODE, which may be any node of EXPRESSION, at the evaluator's ply. */
pt_cell pt_expression_run(const pt_expression *expression, const pt_node *node, pt_evaluator *eval);

/* For a function with PT_SPAN_OWN: evaluates the node with this INDEX at the evaluator's ply. */
static inline pt_cell pt_eval_argument(pt_evaluator *eval, uint32_t index)
{
    return pt_expression_run(eval->expression, &eval->expression->nodes[index], eval);
}

/* A set of squares is stored as an integer, so it is true unless it is empty. Only the type of its
 * node tells it from a number. A missing value is the empty set. */
static inline pt_cell pt_squares_value(pt_bitboard squares)
{
    return pt_cell_count(squares);
}

static inline pt_bitboard pt_cell_squares(const pt_cell *value)
{
    return value->kind == PT_CELL_INTEGER ? (pt_bitboard)value->integer : 0;
}

/* As a condition, a value is true unless it is missing, false or the number 0. */
static inline bool pt_cell_is_true(const pt_cell *value)
{
    switch (value->kind) {
    case PT_CELL_BOOLEAN:
        return value->boolean;
    case PT_CELL_INTEGER:
        return value->integer != 0;
    case PT_CELL_FIXED:
    case PT_CELL_TRIMMED:
        return value->decimal != 0;
    default:
        return value->kind == PT_CELL_TEXT;
    }
}

/* Converts VALUE to a number. Returns false if it is missing, or is text that is not a number. */
bool pt_cell_number(const pt_cell *value, double *number);

/* VALUE as text; empty if it is missing. */
pt_text pt_cell_as_text(pt_evaluator *eval, const pt_cell *value);

/* Makes a value from the result of a calculation, rounded to six places. It is missing if NUMBER is
 * too large or not a number. */
pt_cell pt_number_value(double number);

/* Puts "column N: " before ERROR's message, where N is the character at byte OFFSET of SOURCE.
 * Returns PT_ERR_SYNTAX. */
pt_status pt_fail_at(pt_error *error, pt_text source, size_t offset);

#endif
