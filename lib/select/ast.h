/* Builds the abstract syntax tree of an expression from the leaves up, and checks its types. The
 * parser calls these functions in postfix order: each one pops its operands from a stack and pushes
 * the new node. */
#ifndef PT_SELECT_AST_H
#define PT_SELECT_AST_H

#include "select/expression.h"

/* The state of the builder. It keeps the first failure and its message, and later calls then do
 * nothing, so the parser checks STATUS only once. */
typedef struct pt_ast_builder {
    pt_expression *expression;
    pt_text source;
    uint32_t *operands; /* the nodes that have no parent yet */
    size_t operand_count, operand_capacity;
    pt_status status;
    pt_error *error;
} pt_ast_builder;

/* Fails with a syntax error at OFFSET of the source. */
void pt_ast_fail(pt_ast_builder *tree, size_t offset, const char *format, ...) PT_PRINTF(3, 4);
void pt_ast_fail_memory(pt_ast_builder *tree);

/* These two push a leaf. The text of a constant must be in the expression's arena. A NAME is a
 * field, a tag, "true" or "false". */
void pt_ast_add_constant(pt_ast_builder *tree, pt_cell value, size_t offset);
void pt_ast_add_name(pt_ast_builder *tree, pt_text name, size_t offset);

/* Returns the function called NAME. If there is none, fails with a suggestion and returns NULL. */
const pt_function *pt_ast_find_function(pt_ast_builder *tree, pt_text name, size_t offset);

/* Replaces the last COUNT operands by a call of FUNCTION, which may be an operator. */
void pt_ast_add_call(pt_ast_builder *tree, const pt_function *function, size_t count,
                     size_t offset);

/* Replaces the last two operands by their "and" or "or". Nested nodes of the same KIND are
 * flattened into one, whose children are sorted by cost. */
void pt_ast_add_chain(pt_ast_builder *tree, pt_node_kind kind);

#endif
