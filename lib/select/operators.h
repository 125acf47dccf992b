/* The operators of expressions: their precedence, and how they compare and calculate. */
#ifndef PT_SELECT_OPERATORS_H
#define PT_SELECT_OPERATORS_H

#include "select/field.h"

/* From the lowest precedence to the highest. */
typedef enum pt_precedence {
    PT_PRECEDENCE_OR = 1,
    PT_PRECEDENCE_AND,
    PT_PRECEDENCE_NOT,
    PT_PRECEDENCE_COMPARISON,
    PT_PRECEDENCE_UNION,
    PT_PRECEDENCE_INTERSECTION,
    PT_PRECEDENCE_SUM,
    PT_PRECEDENCE_PRODUCT,
    PT_PRECEDENCE_SIGN
} pt_precedence;

typedef struct pt_operator {
    pt_precedence precedence;
    pt_function function; /* argument type "c" is compared with the first argument */
} pt_operator;

/* Returns the prefix or infix operator with this SPELLING, or NULL. */
const pt_operator *pt_operator_named(pt_text spelling, bool is_prefix);

/* "x in A..B", which pt_operator_named gives for "in", and "x in [A, B, ...]". */
extern const pt_operator pt_in_range;
extern const pt_operator pt_in_list;

/* The form for two sets of the operator "==" or "!=". Returns NULL for any other NAME. */
const pt_function *pt_set_comparison(const char *name);

/* The field or tag whose value OPERAND passes on: for prev(captured), the node of "captured". For
 * any other OPERAND, returns OPERAND itself. */
const struct pt_node *pt_node_source(const struct pt_node *nodes, const struct pt_node *operand);

/* Decides how COMPARISON, a node of NODES, treats its operands: for example, as dates if one of
 * them is a Date tag. */
void pt_comparison_prepare(const struct pt_node *nodes, struct pt_node *comparison);

#endif
