/* Measures, folds and normalizes Unicode text. The character data comes from utf8proc. */
#ifndef PT_BASE_UNICODE_H
#define PT_BASE_UNICODE_H

#include "base/buffer.h"

/* The columns that CODE takes on a terminal: 0, 1 or 2. */
unsigned pt_unicode_width(uint32_t code);

/* The letter CODE in lower case and without accents. Any other character is returned as it is. */
uint32_t pt_unicode_base(uint32_t code);

/* Takes one character from *REST, which is not empty, and appends what pt_utf8_fold makes of it. */
void pt_unicode_fold_next(pt_buffer *out, pt_text *rest);

typedef enum pt_punctuation {
    PT_KEEP_PUNCTUATION,
    PT_ASCII_PUNCTUATION /* typographic dashes, apostrophes and quotes become - ' " */
} pt_punctuation;

/* Appends TEXT so that texts which look the same have the same bytes. Accents are composed (NFC),
 * each run of white space of any kind becomes one space, or none at the ends, and soft hyphens,
 * zero-width spaces and direction marks are removed. Bytes that are not UTF-8 stay. */
void pt_unicode_normalize(pt_buffer *out, pt_text text, pt_punctuation punctuation);

/* A quick test. If it is true, pt_unicode_normalize would not change TEXT. */
bool pt_unicode_is_plain(pt_text text);

#endif
