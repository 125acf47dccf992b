/* The merge step of the external sort: a k-way merge of sorted runs in a file, with a binary
 * heap. */
#ifndef PT_BASE_SORT_MERGE_H
#define PT_BASE_SORT_MERGE_H

#include "base/sort_block.h"

/* A run is its size in 8 little-endian bytes, then its records. Runs follow one another. */
enum {
    PT_SORT_RUN_HEADER = 8
};

typedef struct pt_merge_plan {
    size_t ways;            /* the most runs to merge at once */
    size_t buffer_size;     /* for each of them */
    size_t largest_payload; /* which one buffer, shared by all, can hold */
} pt_merge_plan;

/* Divides MEMORY into buffers for merging RUNS runs, given the largest key and payload in them. */
pt_merge_plan pt_merge_plan_for(size_t memory, uint64_t runs, size_t largest_key,
                                size_t largest_payload);

size_t pt_merge_memory(pt_merge_plan plan);

typedef struct pt_merge pt_merge;

/* One allocation, for free(); NULL when memory runs out. */
pt_merge *pt_merge_new(pt_merge_plan plan);

/* The next two yield 0 or an errno value. */

/* Starts on COUNT runs at *OFFSET in FD, and moves *OFFSET past them. */
int pt_merge_start(pt_merge *merge, int fd, uint64_t *offset, size_t count);

/* Sets *FOUND, and if so *RECORD, which is valid until the next call. Of equal keys, that of the
 * earlier run comes first. */
int pt_merge_next(pt_merge *merge, pt_sort_record *record, bool *found);

#endif
