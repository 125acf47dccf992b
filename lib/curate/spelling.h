/* Whether two names may be spellings of one. */
#ifndef PT_CURATE_SPELLING_H
#define PT_CURATE_SPELLING_H

#include "base/buffer.h"

enum {
    PT_SPELLING_WORDS = 6
};

typedef struct pt_spelled_word {
    uint32_t sounds;    /* a hash of what its transliterations share */
    uint32_t skeleton;  /* the same without vowels, or 0 for a short word */
    char start[5];      /* its first letters */
    uint8_t short_size; /* how many of those there are, if it may be an abbreviation; else 0 */
    bool is_initial;
    bool is_present;
} pt_spelled_word;

/* A plain value with no padding. A missing name has no words. */
typedef struct pt_name_spelling {
    pt_spelled_word words[PT_SPELLING_WORDS];
} pt_name_spelling;

/* SCRATCH is emptied and used; the caller checks it for failure. */
pt_name_spelling pt_spelling_of(pt_text name, pt_buffer *scratch);

/* True if each word of the shorter name is in the other, in any order, whole or abbreviated, and
 * one of them whole. Case, accents and the usual differences of transliteration do not count. */
bool pt_spellings_agree(const pt_name_spelling *a, const pt_name_spelling *b);

/* A measure of how much the name says. */
unsigned pt_spelling_fullness(const pt_name_spelling *name);

#endif
