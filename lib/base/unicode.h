/* The few properties of characters that utf8.c needs, as Unicode 14 gives them. */
#ifndef PT_BASE_UNICODE_H
#define PT_BASE_UNICODE_H

#include <stdint.h>

/* Terminal columns: 0, 1 or 2. */
unsigned pt_unicode_width(uint32_t code);

/* The bare small letter of a Latin, Greek or Cyrillic letter past ASCII; else CODE. */
uint32_t pt_unicode_base(uint32_t code);

/* What stands in ASCII for a small ligature or the like, or NULL. */
const char *pt_unicode_spelling(uint32_t code);

#endif
