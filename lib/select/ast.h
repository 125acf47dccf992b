/* Building the tree of an expression from the leaves up, with its types checked. */
#ifndef PT_SELECT_AST_H
#define PT_SELECT_AST_H

#include "select/expression.h"

/* The first failure is kept, with its message, and makes later calls do nothing. */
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

/* These push an operand. The text of a constant must be in the expression's arena. */
void pt_ast_add_constant(pt_ast_builder *tree, pt_cell value, size_t offset);
void pt_ast_add_name(pt_ast_builder *tree, pt_text name, size_t offset);

/* The function NAME, or NULL after a failure. */
const pt_function *pt_ast_find_function(pt_ast_builder *tree, pt_text name, size_t offset);

/* These make one operand of the last COUNT, or of the last two. */
void pt_ast_add_call(pt_ast_builder *tree, const pt_function *function, size_t count,
                     size_t offset);
void pt_ast_add_chain(pt_ast_builder *tree, pt_node_kind kind);

#endif
