/* Finds the squares and arrows that show why a condition is true, for --mark. */
#ifndef PT_SELECT_MATCH_DRAWING_H
#define PT_SELECT_MATCH_DRAWING_H

#include "select/expression.h"

/* Adds to DRAWING what makes NODE true at the evaluator's ply: the moves of a sequence, the squares
 * of a set, and the attacks that lead to them. */
void pt_draw_condition(pt_drawing *drawing, const pt_expression *expression, const pt_node *node,
                       pt_evaluator *eval);

#endif
