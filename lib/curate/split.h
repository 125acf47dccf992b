/* The logic of split: it assigns games to parts by count, by size or by the values of fields. */
#ifndef PT_CURATE_SPLIT_H
#define PT_CURATE_SPLIT_H

#include "curate/game_sorter.h"
#include "curate/split_output.h"
#include "select/columns.h"

/* Start with zeros, and set the first members and sorter.records. */
typedef struct pt_split {
    pt_parts *parts;
    uint64_t max_games, max_bytes; /* in a part; 0 is no bound */
    const pt_columns *by;          /* if it has any, the bounds are not used */

    pt_game_sorter sorter;
    uint64_t games, bytes; /* in the present part */
} pt_split;

/* The pipeline step that reads the games. */
pt_step pt_split_step(pt_split *split);

/* Writes the remaining games and prepares the parts, which the caller then commits. */
pt_status pt_split_finish(pt_split *split, pt_error *error);

#endif
