/* Validates, decodes and encodes UTF-8, without using the locale. */
#ifndef PT_BASE_UTF8_H
#define PT_BASE_UTF8_H

#include "base/buffer.h"

enum {
    PT_UTF8_REPLACEMENT = 0xfffd
};

#define PT_UTF8_MARK "\xef\xbb\xbf" /* the byte order mark */

/* How many bytes at the start of TEXT are ASCII. */
size_t pt_ascii_prefix(pt_text text);

/* Overlong forms, surrogates and values past U+10FFFF are not valid. */
bool pt_utf8_valid(pt_text text);

/* Takes the next code point from *REST, which is not empty. Where the bytes are not valid, it
 * takes one of them and yields PT_UTF8_REPLACEMENT. */
uint32_t pt_utf8_take(pt_text *rest);

/* Appends CODE, or PT_UTF8_REPLACEMENT if that is no character. */
void pt_utf8_add(pt_buffer *buffer, uint32_t code);

/* The number of code points; each bad byte counts as one. */
size_t pt_utf8_count(pt_text text);

/* The columns that TEXT takes on a terminal: two for a wide character, none for a combining or
 * invisible one, and one for any other, control characters and bad bytes too. */
size_t pt_utf8_width(pt_text text);

/* Appends TEXT in a form for comparing names: letters in lower case and without accents, ligatures
 * spelled out, plain spaces, and nothing of what has no width. Bad bytes stay. */
void pt_utf8_fold(pt_buffer *buffer, pt_text text);

#endif
