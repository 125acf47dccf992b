/* Gives all the inputs of a run as one series of batches, and numbers their lines and games. Each
 * batch goes through pt_batch_source_next, pt_batch_source_split and pt_batch_source_count. */
#ifndef PT_PIPELINE_BATCH_SOURCE_H
#define PT_PIPELINE_BATCH_SOURCE_H

#include "format/input_driver.h"
#include "format/reader.h"

struct pt_task_queue;

#define PT_BATCH_SIZE (256 << 10)

typedef struct pt_inputs {
    const char *const *paths; /* "-" is standard input */
    size_t count;
    const pt_text *contents; /* NULL, or the bytes of each input; PATHS are then only names */
    const char *encoding;    /* NULL: it is detected */
    pt_read_options read;
    pt_shard shard;
    size_t batch_size; /* 0: PT_BATCH_SIZE */
} pt_inputs;

/* Where a batch starts. */
typedef struct pt_batch_start {
    uint64_t line;    /* in its file, from 1 */
    uint64_t games;   /* before it in its file */
    uint64_t ordinal; /* games before it in all files */
} pt_batch_start;

typedef struct pt_batch_source pt_batch_source;

/* INPUTS and TASKS are borrowed. If TASKS is not NULL, they decompress the input. Returns NULL if
 * memory ran out. */
pt_batch_source *pt_batch_source_new(const pt_inputs *inputs, struct pt_task_queue *tasks);

/* Fills BATCH, whose file name lasts as long as SOURCE, or returns PT_END after the last. Any other
 * status is an error in one input, and the next call goes on with what follows. */
pt_status pt_batch_source_next(pt_batch_source *source, pt_batch *batch, pt_error *error);

/* Finds the records of BATCH, on any thread. Returns false if memory ran out. Until it is called,
 * pt_batch_source_next and pt_batch_source_free may wait for it. */
bool pt_batch_source_split(pt_batch *batch);

/* Sets *START. Call it for the split batches in order; pt_batch_source_next may run meanwhile.
 * Fails with PT_ERR_FORMAT if BATCH ends a file that has text but no game. */
pt_status pt_batch_source_count(pt_batch_source *source, const pt_batch *batch,
                                pt_batch_start *start, pt_error *error);

/* Whether the input INPUT names a file set (io/file_set.h), and PATH is one of its files. */
bool pt_is_part_of_input(const char *path, const char *input);

/* SOURCE may be NULL. */
void pt_batch_source_free(pt_batch_source *source);

#endif
