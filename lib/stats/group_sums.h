/* The aggregation behind every report, like SQL's GROUP BY with SUM. A group is a key of bytes with
 * a fixed number of integer sums. Integer addition is exact and commutative, so the result does not
 * depend on how the games were divided among threads, runs or machines.
 *
 * Each thread adds to its own hash table, a pt_local_sums. That is flushed into the shared
 * pt_group_sums, which is an external merge sort that adds up equal keys as they are read. */
#ifndef PT_STATS_GROUP_SUMS_H
#define PT_STATS_GROUP_SUMS_H

#include "base/bytes.h"
#include "base/hash_map.h"
#include "base/status.h"

enum {
    PT_MAX_GROUP_WIDTH = 256
};

/* First add all groups, and then read them as often as needed. What does not fit in memory spills
 * to TMPDIR. */
typedef struct pt_group_sums pt_group_sums;

/* Returns an empty table with WIDTH sums for each key, which uses about MEMORY bytes. Returns NULL
 * if memory ran out. */
pt_group_sums *pt_group_sums_new(size_t width, size_t memory);

/* GROUPS may be NULL. */
void pt_group_sums_free(pt_group_sums *groups);

size_t pt_group_sums_width(const pt_group_sums *groups);

/* Makes the last COUNT numbers of each key maxima: equal keys keep the greatest, and not the sum.
 * Call it before anything is added. */
void pt_group_sums_set_maxima(pt_group_sums *groups, size_t count);

/* Adds SUMS to the group KEY. Fails with PT_ERR_LIMIT once all numbers together exceed 2^62, so
 * that no sum can overflow. */
pt_status pt_group_sums_add(pt_group_sums *groups, pt_text key, const uint64_t *sums,
                            pt_error *error);

/* The match report needs to know who had White in the first game. Of all the names that it is
 * offered, this keeps the one with the lowest ORDINAL, or the earlier offer on a tie. */
typedef struct pt_first_name {
    uint64_t ordinal; /* 0 if no name has been offered */
    pt_buffer name;
} pt_first_name;

void pt_first_name_offer(pt_first_name *first, uint64_t ordinal, pt_text name);

pt_first_name *pt_group_sums_first(pt_group_sums *groups);

/* A key and its sums, valid until the next one is taken. */
typedef struct pt_group {
    pt_text key;
    const uint64_t *sums;
} pt_group;

/* Reads the next group. Each key comes once, in the order of pt_text_compare. Returns false at the
 * end and after a failure. */
bool pt_group_sums_next(pt_group_sums *groups, pt_group *entry);
void pt_group_sums_rewind(pt_group_sums *groups);

/* Keys may come from a damaged file, so a report passes the result of decoding each one to this.
 * Unless IS_VALID, it makes the reading fail. Returns IS_VALID. */
bool pt_group_sums_check_key(pt_group_sums *groups, bool is_valid);

/* PT_OK, or the error that ended the reading. */
pt_status pt_group_sums_status(const pt_group_sums *groups, pt_error *error);

/* One thread's groups, before they are flushed. All zeros, with MAP.value_size set, is empty. */
typedef struct pt_local_sums {
    pt_map map;
    pt_map pages;  /* of pt_local_sums_row_at */
    pt_buffer key; /* for pt_local_sums_row */
    pt_first_name first;
    bool failed;
    uint64_t spare[PT_MAX_GROUP_WIDTH];
} pt_local_sums;

/* Returns the sums for the key that the caller has built in local->key, and empties that buffer.
 * Never returns NULL: if memory ran out, it sets FAILED and returns SPARE. */
uint64_t *pt_local_sums_row(pt_local_sums *local);

/* The same for a key that is the byte SERIES followed by NUMBER as four big-endian bytes.
 * Neighbouring numbers share one array, which avoids the cache misses of a large hash table. */
uint64_t *pt_local_sums_row_at(pt_local_sums *local, uint8_t series, uint32_t number);

static inline size_t pt_local_sums_memory(const pt_local_sums *local)
{
    return pt_map_memory(&local->map) + pt_map_memory(&local->pages);
}

/* Moves the contents of LOCAL to GROUPS. Several threads may call this at the same time. */
pt_status pt_local_sums_flush(pt_local_sums *local, pt_group_sums *groups, pt_error *error);

void pt_local_sums_free(pt_local_sums *local);

#endif
