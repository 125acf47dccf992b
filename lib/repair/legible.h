/* Finds the moves of a reading that overrule their text although it is plainly legible. The search
 * takes such a move if nothing else fits, but the real fault may lie in an earlier guess, so a
 * person has to look. */
#ifndef PT_REPAIR_LEGIBLE_H
#define PT_REPAIR_LEGIBLE_H

#include "repair/line.h"

/* Marks those moves of LINE as doubtful, each with the boldest guess shortly before it. COSTS are
 * those of the search. */
void pt_doubt_overruled_moves(pt_line *line, const pt_costs *costs);

#endif
