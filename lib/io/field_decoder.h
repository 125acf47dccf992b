/* Converts the names and comments of a database that does not say how its text is encoded.
 *
 * Valid UTF-8 stays as it is. Other text is in the encoding that the user has named. Without one,
 * each field is read as Windows-1251 if it has whole words of bytes above ASCII, and otherwise as
 * Windows-1252. A field is too short for uchardet to tell more (io/code_page.h). */
#ifndef PT_IO_FIELD_DECODER_H
#define PT_IO_FIELD_DECODER_H

#include "io/converter.h"

/* All zeros is a closed decoder. */
typedef struct pt_field_decoder {
    pt_converter latin, non_latin;
    bool after_non_latin; /* for a field that has only signs, and so does not show its script */
} pt_field_decoder;

/* ENCODING may be NULL. INPUT is the name of the file, for the message. */
pt_status pt_field_decoder_open(pt_field_decoder *decoder, const char *encoding, const char *input,
                                pt_error *error);

/* Appends FIELD to OUT as valid UTF-8. */
void pt_field_decode(pt_field_decoder *decoder, pt_text field, pt_buffer *out);

void pt_field_decoder_close(pt_field_decoder *decoder);

#endif
