/* All the inputs of a run, as one series of batches. */
#ifndef PT_PIPELINE_BATCH_SOURCE_H
#define PT_PIPELINE_BATCH_SOURCE_H

#include "format/reader.h"
#include "pipeline/chunker.h"

#define PT_BATCH_SIZE (256 << 10)

typedef struct pt_inputs {
    const char *const *paths; /* "-" is standard input */
    size_t count;
    const char *encoding; /* NULL: it is detected */
    pt_read_options read;
    pt_shard shard;
    size_t batch_size; /* 0: PT_BATCH_SIZE */
} pt_inputs;

/* What the feed knows about a batch besides its bytes. */
typedef struct pt_delivery {
    bool shard_by_number; /* the batch has the games of all shards */
    bool may_hold_none;   /* it is no trouble if its file turns out to have no game */
    uint64_t bytes_done;  /* of all inputs, as they are stored */
} pt_delivery;

typedef struct pt_batch_source pt_batch_source;

/* INPUTS is borrowed. NULL if memory ran out. */
pt_batch_source *pt_batch_source_new(const pt_inputs *inputs);

/* Fills BATCH, whose file name lasts as long as the feed; PT_END after the last. Any other status
 * is trouble with one input, and the next call goes on with what follows. */
pt_status pt_batch_source_next(pt_batch_source *feed, pt_batch *batch, pt_delivery *delivery,
                               pt_error *error);

/* FEED may be NULL. */
void pt_batch_source_free(pt_batch_source *feed);

#endif
