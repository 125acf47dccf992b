/* The stream layer that decompresses gzip, zstd, bzip2 and xz. */
#ifndef PT_IO_DECOMPRESS_H
#define PT_IO_DECOMPRESS_H

#include "io/codec.h"
#include "io/stream.h"

/* Decompresses all frames of BELOW, which must start with one. Zero bytes may follow a frame,
 * and any other data there is an error. Returns NULL when memory runs out. */
pt_stream *pt_decompress_new(pt_stream *below);

#endif
