/* Cuts one text into batches of whole games. */
#ifndef PT_PIPELINE_CHUNKER_H
#define PT_PIPELINE_CHUNKER_H

#include "format/batch.h"
#include "io/source.h"

/* Part PART, from 1, of PARTS. PARTS 0 or 1 is the whole. */
typedef struct pt_shard {
    uint64_t part, parts;
} pt_shard;

/* All zeros is ready for pt_chunker_start, which can be called for one text after another. */
typedef struct pt_chunker {
    pt_source *source;
    const pt_format *format;
    char newline;
    size_t batch_size;
    bool has_range; /* it reads only its shard's bytes */

    pt_buffer ahead; /* read, but from TAKEN on in no batch yet */
    size_t taken;
    uint64_t offset; /* of the next batch in the decoded text */
    size_t column;
    bool is_first, in_excess, drained, done;
    pt_status failure; /* held back until the sound bytes before it are handed on */
    pt_error error;
} pt_chunker;

/* Starts on the present member of SOURCE. FORMAT NULL lets its first bytes decide. If SHARD can be
 * had by seeking, HAS_RANGE is set; if not, all games come, and the caller picks its share. */
pt_status pt_chunker_start(pt_chunker *cutter, pt_source *source, const pt_format *format,
                           pt_shard shard, size_t batch_size, pt_error *error);

/* Fills BATCH, whose marker is set; PT_END after the last. Where a read fails, the games before it
 * come first. The cuts depend on the bytes alone, not on how they arrive. */
pt_status pt_chunker_next(pt_chunker *cutter, pt_batch *batch, pt_error *error);

void pt_chunker_free(pt_chunker *cutter);

#endif
