/* Finds the moves of a reading that overrule their text although it is plainly legible. The search
 * takes such a move if nothing else fits, but the real fault may lie in an earlier guess, so a
 * person has to look. */
#ifndef PT_REPAIR_OVERRULED_H
#define PT_REPAIR_OVERRULED_H

#include "repair/search_line.h"

/* Marks those moves of LINE as doubtful, each with the boldest guess shortly before it. COSTS are
 * those of the search. */
void pt_doubt_overruled_moves(pt_damaged_line *line, const pt_edit_costs *costs);

#endif
