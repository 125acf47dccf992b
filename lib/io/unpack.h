/* The layer that decompresses. */
#ifndef PT_IO_UNPACK_H
#define PT_IO_UNPACK_H

#include "io/codec.h"
#include "io/stream.h"

/* Unpacks all the frames of BELOW, which starts with one. Zeros may follow a frame; anything
 * else that is no frame is a failure. Yields NULL when memory runs out. */
pt_stream *pt_unpack_new(pt_stream *below);

/* One step of CODER from the bytes of BELOW, with the status of that step and its *FAULT. If BELOW
 * ends or fails inside the frame, that is PT_ERR_FORMAT with no fault. */
pt_status pt_unpack_step(const pt_coder *coder, void *state, pt_stream *below, char *to,
                         size_t size, size_t *got, const char **fault);

#endif
