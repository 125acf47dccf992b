/* Computes the exact move statistics of chosen positions, by replaying a range of games and
 * counting in hash tables (hash aggregation). The caller chooses positions by short key, and gets
 * the totals of every position that has one of those keys. */
#ifndef PT_DB_WRITE_AGGREGATE_H
#define PT_DB_WRITE_AGGREGATE_H

#include <stdatomic.h>

#include "db/cached_totals.h"
#include "db/write/options.h"

/* In DEPTHS, this means that the whole game is replayed. */
#define PT_ANY_DEPTH 255U

/* Set the members down to VISIT, and zero the rest. */
typedef struct pt_aggregation {
    pt_db *db;
    const pt_db_options *options;
    uint64_t first, last; /* the range of game ids */
    unsigned key_bits;
    const atomic_uchar *depths; /* for each id from FIRST, the last ply to replay; or NULL */

    /* VISIT is called for each position that was found, in the order of the keys. */
    void *context;
    void (*visit)(void *context, uint64_t key, const pt_packed_position *packed,
                  const pt_position_totals *totals);

    uint64_t *keys;
    size_t key_count, key_capacity;
} pt_aggregation;

/* Adds KEY, which must not be less than the previous one. When the counts for the keys would fill a
 * quarter of the memory, the games are replayed for those keys, and a new batch of keys begins. */
void pt_aggregation_add(pt_aggregation *aggregation, uint64_t key);

/* Replays the games for the remaining keys, and frees the keys. Returns pt_db_ok. */
bool pt_aggregation_end(pt_aggregation *aggregation);

#endif
