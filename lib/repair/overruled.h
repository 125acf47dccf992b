/* Marks the moves that contradict clearly legible text, such as Nf3 where the text has a
 * well-formed "Nf6". The search chooses such a move if nothing else fits. But the real error may be
 * an earlier guess, so a person must check it. */
#ifndef PT_REPAIR_OVERRULED_H
#define PT_REPAIR_OVERRULED_H

#include "repair/best_path.h"

/* Marks each such move of PATH as doubtful, and also the costliest guess shortly before it. OPTIONS
 * and COSTS are those of the search that found PATH. */
void pt_doubt_overruled_moves(pt_best_path *path, const pt_beam_options *options,
                              const pt_edit_costs *costs);

#endif
