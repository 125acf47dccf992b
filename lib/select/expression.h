/* Expressions. They are parsed into a tree, which is laid out as the code of a stack machine, so
 * that neither needs recursion. */
#ifndef PT_SELECT_EXPRESSION_H
#define PT_SELECT_EXPRESSION_H

#include "format/position_argument.h"
#include "select/evaluator.h"
#include "select/field.h"
#include "select/piece_pattern.h"

enum {
    PT_MAX_EXPRESSION_DEPTH = 200,
    PT_MAX_EXPRESSION_SIZE = 128 << 10
};

#define PT_NO_NODE UINT32_MAX

typedef enum pt_node_kind {
    PT_NODE_CONSTANT,
    PT_NODE_TAG,
    PT_NODE_FIELD,
    PT_NODE_CALL,
    PT_NODE_AND, /* the children of these two are in the order of their cost */
    PT_NODE_OR,
    PT_NODE_REMOVED /* it has become part of its parent */
} pt_node_kind;

/* How a comparison compares text. */
typedef enum pt_text_order {
    PT_COMPARE_BYTES,
    PT_COMPARE_DATES, /* whatever their separators; an unknown digit is neither less nor greater */
    PT_COMPARE_MOVES  /* a second operand without + or # equals the same move with it */
} pt_text_order;

/* A node's children come before it. */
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
    bool between_tags;   /* a comparison that is of numbers if both tags are */
    uint8_t may_be_none; /* in != and !~, a bit for each operand that can be missing because there
                            is none */
    pt_text_order text_order;
    pt_regex *regex;
    pt_position_list positions;
    union {
        const pt_pattern *pattern;
        const pt_material_range *material;
    };
} pt_node;

/* Defines the CALL of a pt_function. Few of them need all of these parameters. */
#define PT_FUNCTION(name)                                                                          \
    static pt_cell name(pt_evaluator *eval __attribute__((unused)),                                \
                        const pt_node *node __attribute__((unused)),                               \
                        const pt_cell *values __attribute__((unused)))

/* All zeros is empty, and can be freed. Once compiled, any thread may run it. */
typedef struct pt_expression {
    pt_node *nodes; /* the last is the root */
    size_t node_count, node_capacity;
    struct pt_instruction *code;
    const pt_openings *openings;
    pt_arena arena;
    const pt_read_options *read; /* set before compiling, for position(); may be NULL */
    bool swaps_colors; /* set before compiling: White means Black, and the board is mirrored */
    bool has_swapped;  /* that made a difference */
} pt_expression;

/* Compiles the expression that begins at *OFFSET of SOURCE. If IN_LIST, a comma or a colon may end
 * it, and *OFFSET is left there. OPENINGS is loaded if it is needed. The message of PT_ERR_SYNTAX
 * begins with "column N: ", unless the fault is in the table of openings. */
pt_status pt_expression_compile(pt_expression *expression, pt_text source, size_t *offset,
                                bool in_list, pt_openings *openings, pt_error *error);

void pt_expression_free(pt_expression *expression);

static inline const pt_node *pt_expression_root(const pt_expression *expression)
{
    return &expression->nodes[expression->node_count - 1];
}

/* Makes the code for a tree that is complete. False if memory ran out. */
bool pt_expression_emit_code(pt_expression *expression);

/* The value of NODE, which may be any, at the eval's ply. */
pt_cell pt_expression_run(const pt_expression *expression, const pt_node *node, pt_evaluator *eval);

/* As a condition, a value holds unless it is missing, false or the number 0. */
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

/* False if VALUE is missing, or is text that spells no number. */
bool pt_cell_number(const pt_cell *value, double *number);

/* VALUE as text; empty if it is missing. */
pt_text pt_cell_as_text(pt_evaluator *eval, const pt_cell *value);

/* The result of a calculation. */
pt_cell pt_number_value(double number);

/* Puts "column N: " before ERROR's message, for the place OFFSET of SOURCE. */
pt_status pt_fail_at(pt_error *error, pt_text source, size_t offset);

#endif
