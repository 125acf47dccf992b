/* Deals games out to parts: so many to each, or by their values. */
#ifndef PT_CURATE_SPLIT_H
#define PT_CURATE_SPLIT_H

#include "curate/game_sorter.h"
#include "curate/split_output.h"
#include "select/columns.h"

/* All zeros but for the first members. */
typedef struct pt_split {
    pt_parts *parts;
    uint64_t max_games, max_bytes; /* in a part; 0 is no bound */
    const pt_columns *by;          /* if it has any, the bounds are not used */

    pt_game_sorter sorter;
    uint64_t games, bytes; /* in the present part */
} pt_split;

/* The step that takes the games in. */
pt_step pt_split_step(pt_split *split);

/* Writes what is left, and puts the parts in place. */
pt_status pt_split_finish(pt_split *split, pt_error *error);

#endif
