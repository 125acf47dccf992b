/* Matches the name that a user typed against the names in games, ignoring case, accents and
 * punctuation. A SIMD prefilter rejects most names before they need to be normalized. */
#ifndef PT_SELECT_NAME_MATCH_H
#define PT_SELECT_NAME_MATCH_H

#include "base/buffer.h"

/* Appends NAME in normalized form: its words, folded by pt_utf8_fold and separated by single
 * spaces. The first comma of NAME is kept in place of a space, so "Anand, V." gives "anand,v". */
void pt_name_normalize(pt_buffer *out, pt_text name);

/* Whether NAME contains the words of WANTED. Both must be normalized. Words must match whole,
 * except for given names (the words after a comma), which may be abbreviated in either name. */
bool pt_name_matches(pt_text wanted, pt_text name);

/* The first letter of a word, and the letter DISTANCE bytes after it, both in lower case. */
typedef struct pt_letter_pair {
    signed char first, second;
    uint8_t distance;
} pt_letter_pair;

/* Every name that matches contains one of these pairs. With no pairs, all names pass. */
typedef struct pt_name_prefilter {
    pt_letter_pair pairs[4];
    size_t count;
} pt_name_prefilter;

/* WANTED must be normalized. */
pt_name_prefilter pt_name_prefilter_for(pt_text wanted);

/* A quick test on a NAME that has not been normalized. It returns false only if pt_name_matches
 * would. It is quickest if NAME points into the text AROUND, since it can then read past the end of
 * NAME without making a copy. */
bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around);

#endif
