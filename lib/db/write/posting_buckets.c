#include "db/write/posting_buckets.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/spill.h"

enum {
    MAX_CHUNK = 4088, /* records; a power of two would make buckets collide in the CPU cache */
    LOOK_AHEAD = 8,   /* records */
    MIN_RETRY_RECORDS = 1 << 20 /* if malloc refuses more than this, try a smaller size */
};

/* In memory, a bucket is a list of chunks of equal size, linked through the array SUCCESSORS. */
typedef struct chunk_list {
    size_t first, last, count;
    size_t spilled; /* records */
} chunk_list;

/* For one spill: the offsets at which each bucket's records start and end in its file. */
typedef struct spill {
    uint64_t starts[PT_BUCKETS], ends[PT_BUCKETS];
} spill;

struct pt_posting_buckets {
    struct {
        uint64_t *next, *end;
    } free_space[PT_BUCKETS]; /* in the last chunk */
    chunk_list lists[PT_BUCKETS];
    size_t largest;

    uint64_t *records;
    size_t *successors;
    size_t chunk_size, chunk_count, chunks_used;

    pt_partitioned_spill files;
    spill *spills;
    size_t spill_count, spill_capacity;
};

pt_posting_buckets *pt_buckets_new(size_t memory)
{
    pt_posting_buckets *buckets = calloc(1, sizeof *buckets);
    if (!buckets)
        return NULL;
    buckets->files = pt_partitioned_spill_for(PT_BUCKETS);
    size_t records = PT_MAX(memory / sizeof(uint64_t), 4 * (size_t)PT_BUCKETS);
    while (!(buckets->records = malloc((records + LOOK_AHEAD) * sizeof(uint64_t))) &&
           records > MIN_RETRY_RECORDS)
        records /= 4;
    buckets->chunk_size = PT_MIN(records / 4 / PT_BUCKETS, MAX_CHUNK);
    buckets->chunk_count = records / buckets->chunk_size;
    buckets->successors = malloc(buckets->chunk_count * sizeof *buckets->successors);
    if (buckets->records && buckets->successors)
        return buckets;
    pt_buckets_free(buckets);
    return NULL;
}

void pt_buckets_free(pt_posting_buckets *buckets)
{
    if (!buckets)
        return;
    pt_partitioned_spill_free(&buckets->files);
    free(buckets->records);
    free(buckets->successors);
    free(buckets->spills);
    free(buckets);
}

static size_t count_in_memory(const pt_posting_buckets *buckets, size_t bucket)
{
    size_t chunks = buckets->lists[bucket].count;
    if (chunks == 0)
        return 0;
    return chunks * buckets->chunk_size -
           (size_t)(buckets->free_space[bucket].end - buckets->free_space[bucket].next);
}

size_t pt_buckets_count(const pt_posting_buckets *buckets, size_t bucket)
{
    return buckets->lists[bucket].spilled + count_in_memory(buckets, bucket);
}

size_t pt_buckets_largest(const pt_posting_buckets *buckets)
{
    return buckets->largest;
}

size_t pt_buckets_memory(const pt_posting_buckets *buckets)
{
    return buckets->chunks_used * buckets->chunk_size * sizeof(uint64_t);
}

/* Returns the records of *CHUNK, and advances to the next chunk. *LEFT counts the records that
 * remain in the bucket. */
static pt_text take_chunk(const pt_posting_buckets *buckets, size_t *chunk, size_t *left)
{
    size_t count = PT_MIN(*left, buckets->chunk_size);
    pt_text bytes = {(const char *)(buckets->records + *chunk * buckets->chunk_size),
                     count * sizeof(uint64_t)};
    *left -= count;
    if (*left)
        *chunk = buckets->successors[*chunk];
    return bytes;
}

static pt_status spill_all(pt_posting_buckets *buckets, pt_error *error)
{
    if (!PT_RESERVE(buckets->spills, buckets->spill_capacity, buckets->spill_count + 1))
        return pt_fail_memory(error);
    spill *entry = &buckets->spills[buckets->spill_count++];
    for (size_t bucket = 0; bucket < PT_BUCKETS; bucket++) {
        pt_spill *file = pt_partitioned_spill_file(&buckets->files, bucket);
        entry->starts[bucket] = file->size;
        size_t count = count_in_memory(buckets, bucket);
        for (size_t chunk = buckets->lists[bucket].first, left = count; left;) {
            pt_status status = pt_spill_write(file, take_chunk(buckets, &chunk, &left), error);
            if (status != PT_OK)
                return status;
        }
        entry->ends[bucket] = file->size;
        buckets->lists[bucket] = (chunk_list){.spilled = buckets->lists[bucket].spilled + count};
        buckets->free_space[bucket].next = buckets->free_space[bucket].end = NULL;
    }
    buckets->chunks_used = 0;
    return PT_OK;
}

static pt_status add_chunk(pt_posting_buckets *buckets, size_t bucket, pt_error *error)
{
    pt_status status =
        buckets->chunks_used == buckets->chunk_count ? spill_all(buckets, error) : PT_OK;
    if (status != PT_OK)
        return status;
    buckets->largest = PT_MAX(buckets->largest, pt_buckets_count(buckets, bucket));
    chunk_list *list = &buckets->lists[bucket];
    size_t chunk = buckets->chunks_used++;
    *(list->count++ ? &buckets->successors[list->last] : &list->first) = chunk;
    list->last = chunk;
    buckets->free_space[bucket].next = buckets->records + chunk * buckets->chunk_size;
    buckets->free_space[bucket].end = buckets->free_space[bucket].next + buckets->chunk_size;
    return PT_OK;
}

pt_status pt_buckets_add(pt_posting_buckets *buckets, uint32_t game, pt_text keys, pt_error *error)
{
    for (size_t ply = 0; ply < keys.size / 8; ply++) {
        uint64_t key = pt_load_le64(keys.data + 8 * ply);
        size_t bucket = (size_t)(key >> (64 - PT_BUCKET_BITS));
        if (PT_UNLIKELY(buckets->free_space[bucket].next == buckets->free_space[bucket].end)) {
            pt_status status = add_chunk(buckets, bucket, error);
            if (status != PT_OK)
                return status;
        }
        uint64_t *next = buckets->free_space[bucket].next++;
        *next = (key << PT_BUCKET_BITS & ~(uint64_t)UINT32_MAX) | game << 8 | PT_MIN(ply, 255);
        __builtin_prefetch(next + LOOK_AHEAD,
                           1); /* the hardware prefetcher cannot follow 256 streams */
    }
    return PT_OK;
}

pt_status pt_buckets_seal(pt_posting_buckets *buckets, pt_error *error)
{
    if (buckets->spill_count == 0)
        return PT_OK;
    pt_status status = spill_all(buckets, error);
    free(buckets->records);
    buckets->records = NULL;
    return status == PT_OK ? pt_partitioned_spill_finish(&buckets->files, error) : status;
}

pt_status pt_buckets_read(const pt_posting_buckets *buckets, size_t bucket, uint64_t *records,
                          pt_error *error)
{
    char *to = (char *)records;
    for (size_t i = 0; i < buckets->spill_count; i++) {
        uint64_t start = buckets->spills[i].starts[bucket];
        size_t size = (size_t)(buckets->spills[i].ends[bucket] - start);
        pt_status status =
            pt_partitioned_spill_read(&buckets->files, bucket, to, size, start, error);
        if (status != PT_OK)
            return status;
        to += size;
    }
    for (size_t chunk = buckets->lists[bucket].first, left = count_in_memory(buckets, bucket);
         left;) {
        pt_text bytes = take_chunk(buckets, &chunk, &left);
        memcpy(to, bytes.data, bytes.size);
        to += bytes.size;
    }
    return PT_OK;
}

void pt_buckets_drop(pt_posting_buckets *buckets, size_t bucket)
{
    pt_partitioned_spill_drop(&buckets->files, bucket);
}
