/* Finds byte order marks and UTF-16, at the start of a file and where files were joined with cat.
 * uchardet cannot do this: it knows UTF-16 only by a mark, and names one encoding for a whole text.
 */
#ifndef PT_IO_UTF16_H
#define PT_IO_UTF16_H

#include "base/text.h"

enum {
    PT_UTF16_LOOKAHEAD = 32 /* the bytes that must follow a join for it to be found */
};

typedef struct pt_unicode_form {
    const char *name; /* for iconv */
    pt_text mark;
    pt_text newline; /* its size is that of a code unit */
} pt_unicode_form;

/* The form whose byte order mark starts HEAD, or UTF-16 if HEAD looks like that; else NULL. */
const pt_unicode_form *pt_unicode_form_of(pt_text head);

/* The offset at which BYTES, in an 8-bit encoding, go on in UTF-16; or else their size. */
size_t pt_utf16_find_start(pt_text bytes);

/* The offset at which BYTES, in FORM of UTF-16, go on in another encoding; or else their size. */
size_t pt_utf16_find_end(pt_text bytes, const pt_unicode_form *form);

#endif
