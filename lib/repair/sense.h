/* A little sense of chess, to choose among guesses that fit the text alike. */
#ifndef PT_REPAIR_SENSE_H
#define PT_REPAIR_SENSE_H

#include "rules/position.h"

/* A small cost: none if MOVE wins material, and most if it gives some away. It stays below
 * PT_COST_DOUBT, so that by itself it never removes a doubt. */
int pt_move_oddness(const pt_position *pos, pt_move move);

#endif
