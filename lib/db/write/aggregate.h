/* Computes the exact move statistics of chosen positions, by replaying games and counting (hash
 * aggregation). The caller chooses positions by short key, and gets the totals of every position
 * that has one of those keys. */
#ifndef PT_DB_WRITE_AGGREGATE_H
#define PT_DB_WRITE_AGGREGATE_H

#include <stdatomic.h>

#include "db/cached_totals.h"
#include "db/write/map_reduce.h"

/* In VISIT_COUNTS, this means that the whole game is replayed. */
#define PT_MANY_VISITS 255U

typedef struct pt_aggregate {
    uint64_t key; /* the short key */
    pt_packed_position packed;
    pt_position_totals totals; /* its moves are in the order in which they were first played */
    pt_text move_lists;        /* for pt_move_lists_open; empty if they were not asked for */
} pt_aggregate;

/* Set the members down to VISIT, and zero the rest. */
typedef struct pt_aggregation {
    const pt_main_lines *lines;
    const pt_db_options *options;
    pt_segment range;          /* its first id and key bits count, and for move lists its span */
    uint64_t min_games;        /* positions with fewer games are left out */
    uint64_t min_listed_games; /* positions with so many games get move lists; 0 for none */

    /* NULL, or for each id of RANGE, an upper bound of how many of its game's positions have a
     * chosen key. A replay stops when it has met that many. */
    atomic_uchar *visit_counts;

    /* VISIT is called for each position that was found, in the order of the keys. */
    void *context;
    void (*visit)(void *context, const pt_aggregate *found);

    uint64_t *keys;
    size_t key_count, key_capacity;
    pt_buffer may_be_listed; /* a flag for each key */
    char *arena;             /* for pt_map_reduce */
} pt_aggregation;

/* Chooses KEY, which must not be less than the previous one. At most MOST_GAMES games have it. */
void pt_aggregation_add(pt_aggregation *aggregation, uint64_t key, uint64_t most_games);

/* Replays the games, calls VISIT, and frees the keys and the arena. Returns pt_db_ok. */
bool pt_aggregation_run(pt_aggregation *aggregation);

#endif
