/* A prior on moves, from a one-exchange estimate of material. It chooses between guesses that fit
 * the text equally well. */
#ifndef PT_REPAIR_MOVE_PRIOR_H
#define PT_REPAIR_MOVE_PRIOR_H

#include "rules/position.h"

/* This is below PT_COST_DOUBT, so the prior alone never removes a doubt. */
#define PT_MAX_PRIOR_COST 15

/* Returns a small cost: 0 if MOVE wins material, and PT_MAX_PRIOR_COST if it gives away a piece. */
int pt_move_prior_cost(const pt_position *pos, pt_move move);

#endif
