/* Fuzzy matching of players' names for uniq --fuzzy, with a phonetic code in the style of
 * Soundex. */
#ifndef PT_CURATE_FUZZY_NAME_H
#define PT_CURATE_FUZZY_NAME_H

#include "base/buffer.h"

enum {
    PT_FUZZY_NAME_WORDS = 6
};

typedef struct pt_fuzzy_word {
    uint32_t phonetic;   /* a hash of what its transliterations share */
    uint32_t consonants; /* the same without vowels, or 0 for a short word */
    char start[5];       /* its first letters */
    uint8_t short_size;  /* how many of those there are, if it may be an abbreviation; else 0 */
    bool is_initial;
    bool is_present;
} pt_fuzzy_word;

/* A plain value with no padding. A missing name has no words. */
typedef struct pt_fuzzy_name {
    pt_fuzzy_word words[PT_FUZZY_NAME_WORDS];
} pt_fuzzy_name;

/* SCRATCH is emptied and used; the caller checks it for failure. */
pt_fuzzy_name pt_fuzzy_name_of(pt_text name, pt_buffer *scratch);

/* True if each word of the shorter name is in the other, in any order, whole or abbreviated, and
 * one of them whole. Case, accents and the usual differences of transliteration do not count. */
bool pt_fuzzy_names_match(const pt_fuzzy_name *a, const pt_fuzzy_name *b);

/* A score that is higher for a more complete name. */
unsigned pt_fuzzy_name_detail(const pt_fuzzy_name *name);

#endif
