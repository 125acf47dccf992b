/* The layer that stops at binary data inside text, where games would otherwise be lost silently.
 *
 * It finds a run of NUL bytes, which a crash or a broken download leaves in place of text, and
 * compressed data, which "cat *" joins to plain files. It works on bytes in any encoding. */
#ifndef PT_IO_BINARY_CHECK_H
#define PT_IO_BINARY_CHECK_H

#include "io/stream.h"

/* Passes on the bytes of BELOW, and fails with PT_ERR_FORMAT at the first damage. Yields NULL when
 * memory runs out. */
pt_stream *pt_binary_check_new(pt_stream *below);

/* Tells the layer that the stream below has moved to OFFSET. */
void pt_binary_check_restart(pt_stream *stream, uint64_t offset);

#endif
