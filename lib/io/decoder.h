/* The top layer of every source, and the one place where bytes become text. It yields valid UTF-8.
 *
 * A byte order mark, or the look of UTF-16, decides the encoding. Next comes the encoding that the
 * user gave. Other text is UTF-8 where it is valid as that, and else goes to io/code_page.h. The
 * decoder works on blocks at fixed offsets of the input, so the sizes of the reads change nothing.
 */
#ifndef PT_IO_DECODER_H
#define PT_IO_DECODER_H

#include "io/original_bytes.h"
#include "io/stream.h"

/* Fails with PT_ERR_USAGE unless iconv knows ENCODING. NAME is the input's, for the message. */
pt_status pt_decoder_check(const char *encoding, const char *name, pt_error *error);

/* Reads SIZE bytes of BELOW, or all if there are fewer. ENCODING is borrowed, and may be NULL. A
 * byte that is not valid in it, or in UTF-16, is a failure of the stream. NULL if memory ran out.
 */
pt_stream *pt_decoder_new(pt_stream *below, const char *encoding, uint64_t size);

/* What the decoder STREAM has converted from detected code pages. Offsets count the bytes that it
 * yielded. */
pt_originals *pt_decoder_originals(pt_stream *stream);

#endif
