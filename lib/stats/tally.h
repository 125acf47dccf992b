/* Every report is worked out from a tally: keys, each with a row of whole numbers that only add
 * up. So it does not matter how the games were divided among threads, runs or machines. */
#ifndef PT_STATS_TALLY_H
#define PT_STATS_TALLY_H

#include "base/bytes.h"
#include "base/map.h"
#include "base/status.h"

enum {
    PT_TALLY_WIDEST = 256
};

/* First add all, then read as often as needed. What does not fit in memory goes to TMPDIR. */
typedef struct pt_tally pt_tally;

/* A tally of WIDTH numbers a key, which uses about MEMORY bytes. NULL if memory ran out. */
pt_tally *pt_tally_new(size_t width, size_t memory);

/* TALLY may be NULL. */
void pt_tally_free(pt_tally *tally);

size_t pt_tally_width(const pt_tally *tally);

/* Fails with PT_ERR_LIMIT once all its numbers together pass 2^62, so that no sum can overflow. */
pt_status pt_tally_add(pt_tally *tally, pt_text key, const uint64_t *sums, pt_error *error);

/* The one thing that depends on order: of all the names on offer, the tally keeps the one with the
 * lowest ORDINAL, which is not 0, and of those the earliest. */
pt_status pt_tally_offer_first(pt_tally *tally, uint64_t ordinal, pt_text name, pt_error *error);

/* False if none was offered. */
bool pt_tally_first(const pt_tally *tally, pt_text *name);

/* A key and its sums, valid until the next one is taken. */
typedef struct pt_tally_entry {
    pt_text key;
    const uint64_t *sums;
} pt_tally_entry;

/* Takes each key once, in the order of pt_text_compare. False at the end and after a failure. */
bool pt_tally_next(pt_tally *tally, pt_tally_entry *entry);
void pt_tally_rewind(pt_tally *tally);

/* Keys may come from a file. This ends the reading unless SOUND, and returns SOUND. */
bool pt_tally_require(pt_tally *tally, bool sound);

/* Whether the reading went well. */
pt_status pt_tally_status(const pt_tally *tally, pt_error *error);

/* One thread's share of a tally. All zeros, with MAP.value_size set, is empty. */
typedef struct pt_counter {
    pt_map map;
    pt_map pages;  /* of pt_counter_sums_at */
    pt_buffer key; /* for pt_counter_sums */
    uint64_t first_ordinal;
    pt_buffer first;
    bool failed;
    uint64_t spare[PT_TALLY_WIDEST];
} pt_counter;

/* The sums of the key that was put in counter->key, which is emptied. Never NULL: if memory ran
 * out, FAILED is set. */
uint64_t *pt_counter_sums(pt_counter *counter);

/* The same for the key that is the byte SERIES and then NUMBER in four bytes, big-endian. Numbers
 * that lie close share an array, which spares the waits for memory that a large map costs. */
uint64_t *pt_counter_sums_at(pt_counter *counter, uint8_t series, uint32_t number);

static inline size_t pt_counter_memory(const pt_counter *counter)
{
    return pt_map_memory(&counter->map) + pt_map_memory(&counter->pages);
}

void pt_counter_offer_first(pt_counter *counter, uint64_t ordinal, pt_text name);

/* Moves COUNTER's contents to TALLY. Several threads may do so at once. */
pt_status pt_counter_flush(pt_counter *counter, pt_tally *tally, pt_error *error);

void pt_counter_free(pt_counter *counter);

#endif
