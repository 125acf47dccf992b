/* Converts the text of a Scid database to UTF-8. Scid writes UTF-8 today, but older databases have
 * text in the code page of their author's system, and nothing says which. It is detected as in a
 * PGN file. */
#ifndef PT_FORMAT_SCID_ENCODING_H
#define PT_FORMAT_SCID_ENCODING_H

#include "io/code_page.h"

typedef struct pt_scid_encoding {
    const char *file;                     /* for messages */
    const char *name;                     /* from --encoding, or NULL */
    const struct pt_code_page *non_latin; /* what earlier text has shown, or NULL */
} pt_scid_encoding;

/* Appends TEXTS to the empty buffer OUT as UTF-8. They are separated by the byte SEPARATOR, and are
 * converted together because that makes the detection surer. ERROR gets the cause of a failure.
 * Otherwise its message is a warning that the encoding is not certain, or is empty. */
pt_status pt_scid_convert(pt_scid_encoding *encoding, pt_text texts, char separator, pt_buffer *out,
                          pt_error *error);

#endif
