#include "db/write/posting_buckets.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/spill.h"

enum {
    LONGEST_CHUNK = 4088, /* records; no power of two, lest the buckets share lines of the cache */
    LOOK_AHEAD = 8,       /* records */
    MODEST_SIZE = 1 << 20 /* records; a pile that is refused more makes do with less */
};

/* In memory, a bucket is a list of chunks. */
typedef struct chunk_list {
    size_t first, last, count;
    size_t spilled; /* records */
} chunk_list;

/* Where each bucket's records start and end in its file. */
typedef struct spill {
    uint64_t starts[PT_BUCKETS], ends[PT_BUCKETS];
} spill;

struct pt_posting_buckets {
    struct {
        uint64_t *next, *end;
    } room[PT_BUCKETS]; /* in the last chunk */
    chunk_list lists[PT_BUCKETS];
    size_t largest;

    uint64_t *records;
    size_t *successors;
    size_t chunk_size, chunk_count, chunks_used;

    pt_partitioned_spill spread;
    spill *spills;
    size_t spill_count, spill_capacity;
};

pt_posting_buckets *pt_buckets_new(size_t memory)
{
    pt_posting_buckets *pile = calloc(1, sizeof *pile);
    if (!pile)
        return NULL;
    pile->spread = pt_partitioned_spill_for(PT_BUCKETS);
    size_t records = PT_MAX(memory / sizeof(uint64_t), 4 * (size_t)PT_BUCKETS);
    while (!(pile->records = malloc((records + LOOK_AHEAD) * sizeof(uint64_t))) &&
           records > MODEST_SIZE)
        records /= 4;
    pile->chunk_size = PT_MIN(records / 4 / PT_BUCKETS, LONGEST_CHUNK);
    pile->chunk_count = records / pile->chunk_size;
    pile->successors = malloc(pile->chunk_count * sizeof *pile->successors);
    if (pile->records && pile->successors)
        return pile;
    pt_buckets_free(pile);
    return NULL;
}

void pt_buckets_free(pt_posting_buckets *pile)
{
    if (!pile)
        return;
    pt_partitioned_spill_free(&pile->spread);
    free(pile->records);
    free(pile->successors);
    free(pile->spills);
    free(pile);
}

static size_t count_in_memory(const pt_posting_buckets *pile, size_t bucket)
{
    size_t chunks = pile->lists[bucket].count;
    if (chunks == 0)
        return 0;
    return chunks * pile->chunk_size - (size_t)(pile->room[bucket].end - pile->room[bucket].next);
}

size_t pt_buckets_count(const pt_posting_buckets *pile, size_t bucket)
{
    return pile->lists[bucket].spilled + count_in_memory(pile, bucket);
}

size_t pt_buckets_largest(const pt_posting_buckets *pile)
{
    return pile->largest;
}

size_t pt_buckets_memory(const pt_posting_buckets *pile)
{
    return pile->chunks_used * pile->chunk_size * sizeof(uint64_t);
}

/* Takes the records of *CHUNK, of which *LEFT remain in its list, and moves both on. */
static pt_text take_chunk(const pt_posting_buckets *pile, size_t *chunk, size_t *left)
{
    size_t count = PT_MIN(*left, pile->chunk_size);
    pt_text bytes = {(const char *)(pile->records + *chunk * pile->chunk_size),
                     count * sizeof(uint64_t)};
    *left -= count;
    if (*left)
        *chunk = pile->successors[*chunk];
    return bytes;
}

static pt_status spill_all(pt_posting_buckets *pile, pt_error *error)
{
    if (!PT_RESERVE(pile->spills, pile->spill_capacity, pile->spill_count + 1))
        return pt_fail_memory(error);
    spill *made = &pile->spills[pile->spill_count++];
    for (size_t bucket = 0; bucket < PT_BUCKETS; bucket++) {
        pt_spill *file = pt_partitioned_spill_file(&pile->spread, bucket);
        made->starts[bucket] = file->size;
        size_t count = count_in_memory(pile, bucket);
        for (size_t chunk = pile->lists[bucket].first, left = count; left;) {
            pt_status status = pt_spill_write(file, take_chunk(pile, &chunk, &left), error);
            if (status != PT_OK)
                return status;
        }
        made->ends[bucket] = file->size;
        pile->lists[bucket] = (chunk_list){.spilled = pile->lists[bucket].spilled + count};
        pile->room[bucket].next = pile->room[bucket].end = NULL;
    }
    pile->chunks_used = 0;
    return PT_OK;
}

static pt_status add_chunk(pt_posting_buckets *pile, size_t bucket, pt_error *error)
{
    pt_status status = pile->chunks_used == pile->chunk_count ? spill_all(pile, error) : PT_OK;
    if (status != PT_OK)
        return status;
    pile->largest = PT_MAX(pile->largest, pt_buckets_count(pile, bucket));
    chunk_list *list = &pile->lists[bucket];
    size_t chunk = pile->chunks_used++;
    *(list->count++ ? &pile->successors[list->last] : &list->first) = chunk;
    list->last = chunk;
    pile->room[bucket].next = pile->records + chunk * pile->chunk_size;
    pile->room[bucket].end = pile->room[bucket].next + pile->chunk_size;
    return PT_OK;
}

pt_status pt_buckets_add(pt_posting_buckets *pile, uint32_t game, pt_text keys, pt_error *error)
{
    for (size_t ply = 0; ply < keys.size / 8; ply++) {
        uint64_t key = pt_load_le64(keys.data + 8 * ply);
        size_t bucket = (size_t)(key >> (64 - PT_BUCKET_BITS));
        if (PT_UNLIKELY(pile->room[bucket].next == pile->room[bucket].end)) {
            pt_status status = add_chunk(pile, bucket, error);
            if (status != PT_OK)
                return status;
        }
        uint64_t *next = pile->room[bucket].next++;
        *next = (key << PT_BUCKET_BITS & ~(uint64_t)UINT32_MAX) | game << 8 | PT_MIN(ply, 255);
        __builtin_prefetch(next + LOOK_AHEAD, 1); /* the CPU cannot follow so many streams */
    }
    return PT_OK;
}

pt_status pt_buckets_seal(pt_posting_buckets *pile, pt_error *error)
{
    if (pile->spill_count == 0)
        return PT_OK;
    pt_status status = spill_all(pile, error);
    free(pile->records);
    pile->records = NULL;
    return status == PT_OK ? pt_partitioned_spill_finish(&pile->spread, error) : status;
}

pt_status pt_buckets_read(const pt_posting_buckets *pile, size_t bucket, uint64_t *records,
                          pt_error *error)
{
    char *to = (char *)records;
    for (size_t i = 0; i < pile->spill_count; i++) {
        uint64_t start = pile->spills[i].starts[bucket];
        size_t size = (size_t)(pile->spills[i].ends[bucket] - start);
        pt_status status = pt_partitioned_spill_read(&pile->spread, bucket, to, size, start, error);
        if (status != PT_OK)
            return status;
        to += size;
    }
    for (size_t chunk = pile->lists[bucket].first, left = count_in_memory(pile, bucket); left;) {
        pt_text bytes = take_chunk(pile, &chunk, &left);
        memcpy(to, bytes.data, bytes.size);
        to += bytes.size;
    }
    return PT_OK;
}

void pt_buckets_drop(pt_posting_buckets *pile, size_t bucket)
{
    pt_partitioned_spill_drop(&pile->spread, bucket);
}
