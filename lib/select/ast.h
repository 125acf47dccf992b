/* Builds the abstract syntax tree of an expression from the leaves up, and checks its types. The
 * parser calls these functions in postfix order: each one pops its operands from a stack and pushes
 * the new node. */
#ifndef PT_SELECT_AST_H
#define PT_SELECT_AST_H

#include "select/definitions.h"
#include "select/expression.h"

/* Rough relative costs. The operands of "and" and "or" are evaluated cheapest first. */
enum {
    PT_COST_OF_REGEX = 1,
    PT_COST_OF_OPENING = 10,
    PT_COST_OF_MOVES = 20,
    PT_COST_OF_FORMATTING = 2,
    PT_COST_OF_SEQUENCE = 3,
    PT_COST_OF_LOOP = 30,
    PT_COST_OF_ANNOTATIONS = 40
};

/* An offset from this value on is not in the source, but in the user's files of definitions. */
#define PT_OFFSET_OF_FILES ((size_t)2 * PT_MAX_EXPRESSION_SIZE)

/* The state of the builder. It keeps the first failure and its message, and later calls then do
 * nothing, so the parser checks STATUS only once. */
typedef struct pt_ast_builder {
    pt_expression *expression;
    pt_text source;
    uint32_t *operands; /* the nodes that have no parent yet */
    size_t operand_count, operand_capacity;
    size_t sequence_states; /* in all programs so far */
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

/* Whether NAME is a field or, if IS_CALL is set, a function. */
bool pt_ast_knows_name(pt_text name, bool is_call);

/* Returns the function called NAME. If there is none, fails with a suggestion and returns NULL. */
const pt_function *pt_ast_find_function(pt_ast_builder *tree, pt_text name, size_t offset);

/* Replaces the last COUNT operands by a call of FUNCTION, which may be an operator. */
void pt_ast_add_call(pt_ast_builder *tree, const pt_function *function, size_t count,
                     size_t offset);

/* Replaces the last two operands by their "and" or "or". Nested nodes of the same KIND are
 * flattened into one, whose children are sorted by cost. */
void pt_ast_add_chain(pt_ast_builder *tree, pt_node_kind kind);

/* The rest is shared by ast.c, ast_sets.c and sequence_compile.c. */

/* Compiles ARGUMENT, which must be a constant of this KIND, into NODE itself, and removes it from
 * the tree. A pattern or a regular expression is thus compiled once, and not at every ply. */
void pt_ast_compile_constant(pt_ast_builder *tree, pt_node *node, char kind, pt_node *argument);

/* Converts those ARGUMENTS that FUNCTION needs as sets, and rejects sets that it cannot take.
 * Returns FUNCTION, or its form for sets. */
const pt_function *pt_ast_prepare_sets(pt_ast_builder *tree, const pt_function *function,
                                       const uint32_t *arguments, size_t count);

/* Fails if TEST has quoted text where a condition belongs. */
void pt_ast_check_condition(pt_ast_builder *tree, const pt_node *test);

/* Completes and checks the call NODE, whose children are linked, before it is pushed. */
void pt_ast_finish_call(pt_ast_builder *tree, pt_node *node);

/* Sets the program of NODE, a call of seq(), repeat() or gap(). */
void pt_ast_compile_sequence(pt_ast_builder *tree, pt_node *node);

#endif
