/* Finds the novelty of a game: its first move that the databases do not have in that position. */
#ifndef PT_DB_QUERY_NOVELTY_H
#define PT_DB_QUERY_NOVELTY_H

#include "base/hash_map.h"
#include "db/query/db_set.h"

typedef struct pt_novelty {
    size_t ply; /* of the new move, from 1; 0 if every move is known */
    pt_position before;
    pt_move expected; /* the most played move there, or PT_NO_MOVE */
} pt_novelty;

/* Set the first three members, and zero the rest. */
typedef struct pt_novelty_finder {
    const pt_db_set *db_set;
    uint64_t min_games; /* a move with fewer games is a novelty */
    size_t memory;      /* for the cache, which pays because games share their openings */

    pt_map cache;
    pt_position_totals totals;
} pt_novelty_finder;

/* Finds the first main-line move of GAME that fewer than min_games games play in its position. */
pt_status pt_find_novelty(pt_novelty_finder *finder, const pt_game *game, pt_novelty *novelty,
                          pt_error *error);

void pt_novelty_finder_free(pt_novelty_finder *finder);

#endif
