/* The layer that decompresses. */
#ifndef PT_IO_DECOMPRESS_H
#define PT_IO_DECOMPRESS_H

#include "io/codec.h"
#include "io/stream.h"

/* Unpacks all the frames of BELOW, which starts with one. Zeros may follow a frame; anything
 * else that is no frame is a failure. Yields NULL when memory runs out. */
pt_stream *pt_decompress_new(pt_stream *below);

#endif
