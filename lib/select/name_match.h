/* Finding people and places by name, whatever their case and accents. */
#ifndef PT_SELECT_NAME_MATCH_H
#define PT_SELECT_NAME_MATCH_H

#include "base/buffer.h"

/* Appends the words of NAME, folded as by pt_utf8_fold and parted by single spaces, with a comma
 * in place of the space where NAME has its first: "Anand, V." gives "anand,v". */
void pt_name_normalize(pt_buffer *out, pt_text name);

/* Whether NAME has the words of WANTED; both are normalized. Words count whole, but those after a
 * comma are given names, which either side may abbreviate. */
bool pt_name_matches(pt_text wanted, pt_text name);

/* Two letters of a word, so far apart. */
typedef struct pt_letter_pair {
    signed char first, second;
    uint8_t distance;
} pt_letter_pair;

/* A name that matches has one of the pairs. A sieve with none lets all names through. */
typedef struct pt_name_prefilter {
    pt_letter_pair pairs[4];
    size_t count;
} pt_name_prefilter;

/* WANTED is normalized. */
pt_name_prefilter pt_name_prefilter_for(pt_text wanted);

/* False only if pt_name_matches would be, but NAME is as it was written. It is much quicker,
 * above all if NAME is a part of the text AROUND, so that it may read on past its end. */
bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around);

#endif
