/* Tests whether an engine's evaluation of the last position of each of some games lies in a range.
 * An opening suite is balanced with it. */
#ifndef PT_ANALYSE_EVAL_RANGE_H
#define PT_ANALYSE_EVAL_RANGE_H

#include "engine/pool.h"
#include "game/game.h"

/* In centipawns for White. Both ends are included, and an open end is infinite. */
typedef struct pt_eval_range {
    double low, high;
} pt_eval_range;

/* Reads "A..B", "A.." or "..B", in pawns. Fails with PT_ERR_USAGE. */
pt_status pt_eval_range_parse(pt_text text, pt_eval_range *range, pt_error *error);

/* Sets IS_INSIDE for each of the COUNT GAMES, which are searched at the same time. It fails as
 * pt_engine_pool_accepts and pt_engine_pool_search do. */
pt_status pt_eval_range_test(pt_eval_range range, const pt_game *games, size_t count,
                             pt_engine_pool *engines, bool *is_inside, pt_error *error);

#endif
