/* Comparisons that are well formed but can never hold, and so are typing mistakes. */
#ifndef PT_SELECT_LINT_H
#define PT_SELECT_LINT_H

#include "base/suggest.h"
#include "select/ast.h"

/* Fails TREE if GIVEN is text that the field NAMED never has. */
void pt_lint_constant(pt_ast_builder *tree, const pt_node *named, const pt_node *given);

/* Fails TREE if RIGHT is a tag where text was surely meant. */
void pt_lint_quotes(pt_ast_builder *tree, const pt_node *left, const pt_node *right);

/* Offers the names of the usual tags. */
void pt_suggest_tags(pt_suggestion *hint);

#endif
