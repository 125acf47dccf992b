/* The exact totals of all positions that have one of some short keys, found by replaying games. */
#ifndef PT_DB_WRITE_AGGREGATE_H
#define PT_DB_WRITE_AGGREGATE_H

#include <stdatomic.h>

#include "db/cached_totals.h"
#include "db/write/options.h"

/* As a depth: to the end of the game. */
#define PT_ANY_DEPTH 255U

/* Set the members down to TAKE, and zero the rest. */
typedef struct pt_aggregation {
    pt_db *db;
    const pt_db_options *options;
    uint64_t first, last; /* ids */
    unsigned key_bits;
    const atomic_uchar *depths; /* for each id from FIRST, the last ply that counts; or NULL */

    /* Gets each position that the games reach, in the order of the keys. */
    void *context;
    void (*visit)(void *context, uint64_t key, const pt_packed_position *packed,
                  const pt_position_totals *totals);

    uint64_t *keys;
    size_t key_count, key_capacity;
} pt_aggregation;

/* Asks for KEY, which is no less than the last. Whenever the keys would fill a quarter of the
 * memory, the games are replayed for them. */
void pt_aggregation_add(pt_aggregation *aggregation, uint64_t key);

/* Does so for the remaining keys, and frees them. Returns pt_db_ok. */
bool pt_aggregation_end(pt_aggregation *aggregation);

#endif
