/* The in-memory step of the external sort: an MSD radix sort of one block of records. */
#ifndef PT_BASE_SORT_BLOCK_H
#define PT_BASE_SORT_BLOCK_H

#include "base/bytes.h"

/* In memory and on disk, a record is two varints, the sizes of its key and of its payload, and
 * then those two. */
enum {
    PT_SORT_HEADER_MAX = 2 * PT_VARINT_MAX,
    PT_SORT_PREFIX_BYTES = 7,
    PT_SORT_MAX_THREADS = 16
};

typedef struct pt_sort_record {
    pt_text key;
    pt_text payload;
} pt_sort_record;

static inline char *pt_sort_write_header(char *to, pt_sort_record record)
{
    return pt_write_varint(pt_write_varint(to, record.key.size), record.payload.size);
}

/* A number that sorts like the start of KEY. It holds the first seven bytes, and then the size
 * of the key, or 8 if the key is longer than seven bytes. */
static inline uint64_t pt_sort_prefix(pt_text key)
{
    if (key.size > PT_SORT_PREFIX_BYTES)
        return (pt_load_be64(key.data) & ~UINT64_C(0xff)) | (PT_SORT_PREFIX_BYTES + 1);
    uint64_t prefix = key.size;
    for (size_t i = 0; i < key.size; i++)
        prefix |= (uint64_t)(uint8_t)key.data[i] << (56 - 8 * i);
    return prefix;
}

/* Whether keys that share PREFIX may still differ. */
static inline bool pt_sort_prefix_is_partial(uint64_t prefix)
{
    return (prefix & 0xff) > PT_SORT_PREFIX_BYTES;
}

/* One allocation of at most LIMIT bytes: the records, and room after them to sort them. */
typedef struct pt_sort_block {
    size_t limit;
    char *data;
    size_t capacity;
    size_t size; /* of the records */
    size_t count;
    size_t populated;  /* bytes that have been prefaulted or written */
    size_t prefetched; /* how many bytes of a record to prefetch */
} pt_sort_block;

/* Returns false if the block would exceed its limit, or memory ran out. */
bool pt_sort_block_add(pt_sort_block *block, pt_text key, pt_text payload);

/* Gives back the memory that it does not need to sort what it has. */
void pt_sort_block_trim(pt_sort_block *block);

/* THREADS is from 1 to PT_SORT_MAX_THREADS. */
void pt_sort_block_sort(pt_sort_block *block, size_t threads);

/* The record of the given RANK in a sorted block. Fastest when the ranks are asked in order. */
void pt_sort_block_record(const pt_sort_block *block, size_t rank, pt_sort_record *record);

/* Leaves the block empty and usable. */
void pt_sort_block_free(pt_sort_block *block);

#endif
