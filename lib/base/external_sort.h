/* A stable external merge sort, for any number of records in bounded memory.
 *
 * Records fill a block in memory (base/sort_block.h). Each full block is sorted and written to a
 * temporary file as a run (base/sort_runs.h). At the end the runs are merged
 * (base/sort_merge.h). */
#ifndef PT_BASE_EXTERNAL_SORT_H
#define PT_BASE_EXTERNAL_SORT_H

#include "base/status.h"
#include "base/text.h"

/* A record is a key and a payload, each of any size. Keys are ordered as by pt_text_compare, and
 * equal ones stay in the order in which they were added. First add all, then take all. After a
 * failure every later call fails the same way. Only one thread uses a sorter at a time. */
typedef struct pt_sorter pt_sorter;

enum {
    PT_SORTER_MIN_MEMORY = 64 * 1024
};

/* The sorter allocates memory as it needs it, up to MEMORY bytes, or PT_SORTER_MIN_MEMORY if
 * that is more. It exceeds this only to return a record larger than a quarter of it, and by 16
 * bytes for each run. What does not fit goes to at most two unnamed files in FOLDER, which is
 * borrowed; NULL means TMPDIR. */
pt_status pt_sorter_new(size_t memory, const char *folder, pt_sorter **sorter, pt_error *error);

/* Lets the sorter start THREADS threads while it sorts a block; 0 means the CPUs available. With
 * eight or more it also compresses its files, which on fewer would take longer than the disk does.
 * Call it before anything is added. */
void pt_sorter_use_threads(pt_sorter *sorter, size_t threads);

/* Copies a record in. It costs its bytes and about 20 more. */
pt_status pt_sorter_add(pt_sorter *sorter, pt_text key, pt_text payload, pt_error *error);

/* Yields the next record in order, which is valid until the next call; PT_END after the last. */
pt_status pt_sorter_next(pt_sorter *sorter, pt_text *key, pt_text *payload, pt_error *error);

/* Makes pt_sorter_next start again from the first record. */
void pt_sorter_rewind(pt_sorter *sorter);

/* Promises that the reading that comes next is the last, with no rewind. The sorter then frees
 * the disk space of the records that it has yielded, which leaves room for the output. */
void pt_sorter_begin_last_pass(pt_sorter *sorter);

/* Drops all records, so that adding can begin again in the same memory. */
void pt_sorter_clear(pt_sorter *sorter);

/* How many records were added. */
uint64_t pt_sorter_count(const pt_sorter *sorter);

/* The bytes that the sorter has allocated at present. */
size_t pt_sorter_memory(const pt_sorter *sorter);

/* SORTER may be NULL. */
void pt_sorter_free(pt_sorter *sorter);

#endif
