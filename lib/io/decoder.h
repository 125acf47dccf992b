/* The top layer of every source, and the one place where bytes become text. It yields valid UTF-8.
 *
 * The first of these rules that applies gives the encoding:
 * 1. Text with a byte order mark of UTF-16 or UTF-32, or that looks like UTF-16, is that.
 * 2. A line that is valid UTF-8 is UTF-8, because other text is seldom valid as that.
 * 3. Other text is in the encoding that the user named.
 * 4. io/code_page.h detects it.
 *
 * The decoder works on blocks at fixed offsets of the input, so the sizes of the reads do not
 * change the result. */
#ifndef PT_IO_DECODER_H
#define PT_IO_DECODER_H

#include "io/original_bytes.h"
#include "io/stream.h"

/* ENCODING is borrowed, and may be NULL. A byte that is not valid in it, or in UTF-16, makes the
 * stream fail. Returns NULL if memory ran out. */
pt_stream *pt_decoder_new(pt_stream *below, const char *encoding);

/* The stored bytes of the text that the decoder STREAM has converted from a detected code page.
 * Offsets count the bytes of its output. */
pt_originals *pt_decoder_originals(pt_stream *stream);

#endif
