/* A thin wrapper of iconv, which converts from one encoding to UTF-8. */
#ifndef PT_IO_CONVERTER_H
#define PT_IO_CONVERTER_H

#include <iconv.h>

#include "base/buffer.h"
#include "base/status.h"

/* All zeros is a closed converter. */
typedef struct pt_converter {
    char encoding[64]; /* empty if it is closed */
    iconv_t handle;
} pt_converter;

/* Makes CONVERTER read ENCODING, unless it does already. Fails with PT_ERR_USAGE if iconv does not
 * know that name. INPUT is the name of the file, for the message. */
pt_status pt_converter_open(pt_converter *converter, const char *encoding, const char *input,
                            pt_error *error);

/* Converts as much of *BYTES as is valid, takes that from *BYTES and appends it to OUT. Returns 0,
 * EILSEQ at an invalid byte, or EINVAL if *BYTES end inside a character. Empty *BYTES stand for the
 * end of the text, and draw out a letter that iconv holds back in case an accent follows. */
int pt_convert(pt_converter *converter, pt_text *bytes, pt_buffer *out);

/* For a name or a comment from a database that does not say how its text is encoded. Appends TEXT
 * to OUT as it is if it is valid UTF-8, and otherwise converted. Invalid bytes become U+FFFD. */
void pt_convert_unless_utf8(pt_converter *converter, pt_text text, pt_buffer *out);

void pt_converter_close(pt_converter *converter);

#endif
