/* A pool of players and the results between them, and which of the players can be compared. */
#ifndef PT_STATS_RATING_POOL_H
#define PT_STATS_RATING_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All games between two players, who are numbered from 0. */
typedef struct pt_pair_results {
    uint32_t first, second;
    double games[2];  /* by the colour that FIRST had */
    double points[2]; /* FIRST's, in those games */
    double draws;
} pt_pair_results;

typedef struct pt_rating_pool {
    size_t players;
    pt_pair_results *encounters;
    size_t count, capacity;
} pt_rating_pool;

/* Both functions divide the players into sets, and give the number of each player's set in SETS.
 * The numbers are below pool->players. They return false if memory ran out. */

/* Two players are in one set if a chain of games connects them. */
bool pt_pool_connected_sets(const pt_rating_pool *pool, uint32_t *sets);

/* Two players are in one set if a chain of wins and draws leads from each to the other. These are
 * the strongly connected components, and only within one is a rating difference finite. */
bool pt_pool_comparable_sets(const pt_rating_pool *pool, uint32_t *sets);

#endif
