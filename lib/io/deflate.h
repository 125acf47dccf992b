/* Deflate on whole buffers, with libdeflate, which is more than twice as fast as zlib. The library
 * is loaded on first use. */
#ifndef PT_IO_DEFLATE_H
#define PT_IO_DEFLATE_H

#include "base/buffer.h"
#include "base/status.h"

/* Appends TEXT to OUT as one gzip member. NAME is that of the file, for a message. */
pt_status pt_gzip_compress(pt_text text, pt_buffer *out, const char *name, pt_error *error);

/* Returns whether all of DATA is Deflate data for exactly SIZE bytes with this CRC, which it writes
 * at TO. It also returns false if the library is missing or memory ran out. */
bool pt_inflate(pt_text data, uint32_t crc, char *to, size_t size);

#endif
