/* A stream layer that reports binary data inside text, where games would otherwise be lost
 * silently.
 *
 * It finds a run of NUL bytes, which a crash or a broken download leaves in place of text, and
 * compressed data, which "cat *" joins to plain files. It works on bytes in any encoding. */
#ifndef PT_IO_BINARY_CHECK_H
#define PT_IO_BINARY_CHECK_H

#include "io/stream.h"

/* Passes on the bytes of BELOW, and fails with PT_ERR_FORMAT at the first binary data. The message
 * gives its offset in WHOLE, such as "the text", in which BELOW stands at START. Returns NULL when
 * memory runs out. */
pt_stream *pt_binary_check_new(pt_stream *below, const char *whole, uint64_t start);

#endif
