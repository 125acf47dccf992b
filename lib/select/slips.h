/* Comparisons that are well formed but can never hold, and so are typing mistakes. */
#ifndef PT_SELECT_SLIPS_H
#define PT_SELECT_SLIPS_H

#include "base/suggest.h"
#include "select/syntax.h"

/* Fails TREE if GIVEN is text that the field NAMED never has. */
void pt_check_constant(pt_syntax *tree, const pt_node *named, const pt_node *given);

/* Fails TREE if RIGHT is a tag where text was surely meant. */
void pt_check_quotes(pt_syntax *tree, const pt_node *left, const pt_node *right);

/* Offers the names of the usual tags. */
void pt_suggest_tags(pt_suggestion *hint);

#endif
