/* The positions of a segment that is being built, dealt into buckets by their keys. That is the
 * first pass of a radix sort, and leaves buckets that each sort within the cache. */
#ifndef PT_DB_WRITE_POSTING_BUCKETS_H
#define PT_DB_WRITE_POSTING_BUCKETS_H

#include "base/status.h"
#include "base/text.h"

enum {
    PT_BUCKET_BITS = 8,
    PT_BUCKETS = 1 << PT_BUCKET_BITS
};

/* A record has the 32 bits of the key that follow the bucket's, then 24 for the game, counted from
 * the segment's first id, and 8 for the ply, where 255 is any from there on. */
static inline uint32_t pt_posting_game(uint64_t record)
{
    return (uint32_t)record >> 8;
}

static inline unsigned pt_posting_ply(uint64_t record)
{
    return record & 0xff;
}

typedef struct pt_posting_buckets pt_posting_buckets;

/* It holds up to MEMORY bytes and its buffers, and spills the rest to TMPDIR. NULL if memory ran
 * out. */
pt_posting_buckets *pt_buckets_new(size_t memory);

/* Adds a record for each le64 of KEYS. */
pt_status pt_buckets_add(pt_posting_buckets *buckets, uint32_t game, pt_text keys, pt_error *error);

/* The records in the largest bucket, but for a few thousand. */
size_t pt_buckets_largest(const pt_posting_buckets *buckets);

/* Ends the adding. A pile that has spilled then gives up its memory. */
pt_status pt_buckets_seal(pt_posting_buckets *buckets, pt_error *error);

size_t pt_buckets_memory(const pt_posting_buckets *buckets);

/* Any thread may call these two on a sealed pile. The records come in the order of adding. */
size_t pt_buckets_count(const pt_posting_buckets *buckets, size_t bucket);
pt_status pt_buckets_read(const pt_posting_buckets *buckets, size_t bucket, uint64_t *records,
                          pt_error *error);

/* To be called for each bucket in turn, once it has been read. Later ones may be read meanwhile. */
void pt_buckets_drop(pt_posting_buckets *buckets, size_t bucket);

/* PILE may be NULL. */
void pt_buckets_free(pt_posting_buckets *buckets);

#endif
