/* The start position of shatranj and the ways in which its games end, as functions for its row of
 * pt_variants. The flags of that row describe its moves. */
#ifndef PT_RULES_SHATRANJ_H
#define PT_RULES_SHATRANJ_H

#include "rules/position.h"

void pt_shatranj_set_up(pt_position *pos);

/* Whether one king is bare, and it is too late to bare the other king in return. */
bool pt_shatranj_is_over(const pt_position *pos);

pt_ending pt_shatranj_ending(const pt_position *pos);
pt_result pt_shatranj_result(const pt_position *pos, pt_ending ending);

#endif
