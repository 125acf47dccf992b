/* Every report is worked out from a tally: keys, each with a row of whole numbers that only add
 * up. So it does not matter how the games were divided among threads, runs or machines. */
#ifndef PT_STATS_GROUP_SUMS_H
#define PT_STATS_GROUP_SUMS_H

#include "base/bytes.h"
#include "base/hash_map.h"
#include "base/status.h"

enum {
    PT_MAX_GROUP_WIDTH = 256
};

/* First add all, then read as often as needed. What does not fit in memory goes to TMPDIR. */
typedef struct pt_group_sums pt_group_sums;

/* A tally of WIDTH numbers a key, which uses about MEMORY bytes. NULL if memory ran out. */
pt_group_sums *pt_group_sums_new(size_t width, size_t memory);

/* GROUPS may be NULL. */
void pt_group_sums_free(pt_group_sums *groups);

size_t pt_group_sums_width(const pt_group_sums *groups);

/* Fails with PT_ERR_LIMIT once all its numbers together pass 2^62, so that no sum can overflow. */
pt_status pt_group_sums_add(pt_group_sums *groups, pt_text key, const uint64_t *sums,
                            pt_error *error);

/* The one thing that depends on order: of all the names on offer, the tally keeps the one with the
 * lowest ORDINAL, which is not 0, and of those the earliest. */
pt_status pt_group_sums_offer_first(pt_group_sums *groups, uint64_t ordinal, pt_text name,
                                    pt_error *error);

/* False if none was offered. */
bool pt_group_sums_first(const pt_group_sums *groups, pt_text *name);

/* A key and its sums, valid until the next one is taken. */
typedef struct pt_group {
    pt_text key;
    const uint64_t *sums;
} pt_group;

/* Takes each key once, in the order of pt_text_compare. False at the end and after a failure. */
bool pt_group_sums_next(pt_group_sums *groups, pt_group *entry);
void pt_group_sums_rewind(pt_group_sums *groups);

/* Keys may come from a file. This ends the reading unless IS_VALID, and returns IS_VALID. */
bool pt_group_sums_check_key(pt_group_sums *groups, bool is_valid);

/* Whether the reading went well. */
pt_status pt_group_sums_status(const pt_group_sums *groups, pt_error *error);

/* One thread's share of a tally. All zeros, with MAP.value_size set, is empty. */
typedef struct pt_local_sums {
    pt_map map;
    pt_map pages;  /* of pt_local_sums_row_at */
    pt_buffer key; /* for pt_local_sums_row */
    uint64_t first_ordinal;
    pt_buffer first;
    bool failed;
    uint64_t spare[PT_MAX_GROUP_WIDTH];
} pt_local_sums;

/* The sums of the key that was put in counter->key, which is emptied. Never NULL: if memory ran
 * out, FAILED is set. */
uint64_t *pt_local_sums_row(pt_local_sums *local);

/* The same for the key that is the byte SERIES and then NUMBER in four bytes, big-endian. Numbers
 * that lie close share an array, which spares the waits for memory that a large map costs. */
uint64_t *pt_local_sums_row_at(pt_local_sums *local, uint8_t series, uint32_t number);

static inline size_t pt_local_sums_memory(const pt_local_sums *local)
{
    return pt_map_memory(&local->map) + pt_map_memory(&local->pages);
}

void pt_local_sums_offer_first(pt_local_sums *local, uint64_t ordinal, pt_text name);

/* Moves LOCAL's contents to GROUPS. Several threads may do so at once. */
pt_status pt_local_sums_flush(pt_local_sums *local, pt_group_sums *groups, pt_error *error);

void pt_local_sums_free(pt_local_sums *local);

#endif
