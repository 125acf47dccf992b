/* A little sense of chess, to choose among guesses that fit the text alike. */
#ifndef PT_REPAIR_MOVE_PRIOR_H
#define PT_REPAIR_MOVE_PRIOR_H

#include "rules/position.h"

/* It is below PT_COST_DOUBT, so that by itself it never removes a doubt. */
#define PT_MAX_PRIOR_COST 15

/* A small cost: none if MOVE wins material, and the worst if it gives a piece away. */
int pt_move_prior_cost(const pt_position *pos, pt_move move);

#endif
