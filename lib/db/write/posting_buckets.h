/* Collects the postings (position hash, game, ply) of the segment that is being built, partitioned
 * into 256 buckets by the top bits of the hash. This is the first pass of an MSD radix sort: each
 * bucket is later sorted by itself, and is small enough for the CPU cache. When the memory is full,
 * the buckets spill to temporary files. */
#ifndef PT_DB_WRITE_POSTING_BUCKETS_H
#define PT_DB_WRITE_POSTING_BUCKETS_H

#include "base/status.h"
#include "base/text.h"

enum {
    PT_BUCKET_BITS = 8,
    PT_BUCKETS = 1 << PT_BUCKET_BITS
};

/* A record has 64 bits. The top 32 are the bits of the hash after those that chose the bucket. The
 * next 24 are the game's offset from the segment's first id. The low 8 are the ply, where 255 means
 * 255 or more. */
static inline uint32_t pt_posting_game(uint64_t record)
{
    return (uint32_t)record >> 8;
}

static inline unsigned pt_posting_ply(uint64_t record)
{
    return record & 0xff;
}

typedef struct pt_posting_buckets pt_posting_buckets;

/* The buckets use up to MEMORY bytes, plus file buffers, and spill the rest to TMPDIR. Returns NULL
 * if memory ran out. */
pt_posting_buckets *pt_buckets_new(size_t memory);

/* Adds a record for each position of GAME. KEYS has one hash for each ply, as le64. */
pt_status pt_buckets_add(pt_posting_buckets *buckets, uint32_t game, pt_text keys, pt_error *error);

/* Returns the number of records in the largest bucket. It may be too low by one chunk, a few
 * thousand records. */
size_t pt_buckets_largest(const pt_posting_buckets *buckets);

/* Call this after the last pt_buckets_add. If the buckets have spilled, the rest is spilled too,
 * and their memory is freed. */
pt_status pt_buckets_seal(pt_posting_buckets *buckets, pt_error *error);

size_t pt_buckets_memory(const pt_posting_buckets *buckets);

/* After pt_buckets_seal, any thread may call these two. The records come in the order in which they
 * were added. */
size_t pt_buckets_count(const pt_posting_buckets *buckets, size_t bucket);
pt_status pt_buckets_read(const pt_posting_buckets *buckets, size_t bucket, uint64_t *records,
                          pt_error *error);

/* Frees the disk space of a bucket that has been read. Call it for the buckets in order. Other
 * threads may read later buckets meanwhile. */
void pt_buckets_drop(pt_posting_buckets *buckets, size_t bucket);

/* BUCKETS may be NULL. */
void pt_buckets_free(pt_posting_buckets *buckets);

#endif
