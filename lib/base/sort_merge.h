/* The merge step of the external sort: a k-way merge of sorted runs in a file, with a binary
 * heap. */
#ifndef PT_BASE_SORT_MERGE_H
#define PT_BASE_SORT_MERGE_H

#include "base/sort_runs.h"

typedef struct pt_merge_plan {
    size_t ways;            /* the most runs to merge at once */
    size_t buffer_size;     /* for each of them */
    size_t frame_size;      /* also for each, if they are compressed */
    size_t largest_payload; /* which one buffer, shared by all, can hold */
} pt_merge_plan;

/* Divides MEMORY into buffers for merging the runs of FILE, given their largest key and payload. */
pt_merge_plan pt_merge_plan_for(size_t memory, const pt_run_file *file, size_t largest_key,
                                size_t largest_payload);

size_t pt_merge_memory(pt_merge_plan plan);

typedef struct pt_merge pt_merge;

/* One allocation, for free(); NULL when memory runs out. */
pt_merge *pt_merge_new(pt_merge_plan plan);

/* The next two yield 0 or an errno value. */

/* Starts on COUNT runs of FILE, from the run FIRST on. FILE is borrowed. */
int pt_merge_start(pt_merge *merge, pt_run_file *file, size_t first, size_t count);

/* Sets *FOUND, and if so *RECORD, which is valid until the next call. Of equal keys, that of the
 * earlier run comes first. */
int pt_merge_next(pt_merge *merge, pt_sort_record *record, bool *found);

#endif
