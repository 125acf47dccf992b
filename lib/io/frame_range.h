/* The stream layer that decompresses a part of a zstd file, for one shard. */
#ifndef PT_IO_FRAME_RANGE_H
#define PT_IO_FRAME_RANGE_H

#include "base/task_queue.h"
#include "io/raw_input.h"

/* A place in the text of a file: SKIP bytes after the text that is stored from OFFSET on. In a zstd
 * file, a frame starts at OFFSET. SKIP may reach into later frames, or past the end of the text. */
typedef struct pt_text_place {
    uint64_t offset, skip;
} pt_text_place;

/* Gives the text of FILE from START to END. The frames between their two offsets are always read
 * whole, so that every checksum is tested by some shard. Returns NULL if memory ran out. */
pt_stream *pt_frame_range_new(pt_raw_input *file, pt_text_place start, pt_text_place end,
                              pt_task_queue *tasks);

#endif
