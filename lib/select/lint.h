/* Lint for expressions: finds comparisons that are well formed but can never be true, such as
 * speed == "bliz". They are typing mistakes, so they get an error instead of an empty result. */
#ifndef PT_SELECT_LINT_H
#define PT_SELECT_LINT_H

#include "base/suggest.h"
#include "select/expression.h"

/* Fails if FIELD can never have the value *TEXT. If *TEXT is another spelling of a position, it is
 * replaced by the field's spelling, which is allocated in ARENA. */
pt_status pt_lint_constant(const pt_field *field, pt_text *text, pt_arena *arena, pt_error *error);

/* Fails if RIGHT is a tag where the user must have meant text, as in White == Tal. */
pt_status pt_lint_quotes(const pt_node *left, const pt_node *right, pt_error *error);

/* Offers the names of the usual tags as corrections for a mistyped name. */
void pt_suggest_tags(pt_suggestion *hint);

#endif
