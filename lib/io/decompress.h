/* The stream layer that decompresses gzip, zstd, bzip2 and xz. */
#ifndef PT_IO_DECOMPRESS_H
#define PT_IO_DECOMPRESS_H

#include "base/task_queue.h"
#include "io/codec.h"
#include "io/stream.h"

/* Decompresses all frames of BELOW, which must start with one. Zero bytes may follow a frame,
 * and any other data there is an error. Returns NULL when memory runs out.
 *
 * A series of small zstd frames is decompressed by TASKS, unless that is NULL. That takes more
 * memory, and is of no use for a single frame. So it begins after the first small frame, unless the
 * caller knows that BELOW HAS_FRAMES. The text and the errors are the same in any case. */
pt_stream *pt_decompress_new(pt_stream *below, pt_task_queue *tasks, bool has_frames);

#endif
