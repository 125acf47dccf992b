/* A quick test that rejects most names in games before they have to be normalized.
 *
 * It passes a name if one of its words resembles a word of the wanted surname. The two must begin
 * with letters that can stand for the same sound, and have the same consonant skeleton, which is a
 * coarse code like Soundex. So it also passes the usual transliterations, and many typing errors.
 */
#ifndef PT_SELECT_NAME_PREFILTER_H
#define PT_SELECT_NAME_PREFILTER_H

#include "base/text.h"

typedef signed char pt_name_bytes __attribute__((vector_size(16), aligned(1)));

/* Up to four letters, each in all lanes of a vector. */
typedef struct pt_letter_set {
    pt_name_bytes letters[4];
} pt_letter_set;

typedef struct pt_prefilter_word {
    pt_letter_set initials;
    pt_letter_set needed[2]; /* a word with this skeleton has a letter of each set */
    char skeleton[8];        /* its start, if it is longer; the rest is zeros */
} pt_prefilter_word;

/* With no words, all names pass. */
typedef struct pt_name_prefilter {
    pt_prefilter_word words[4];
    size_t count;
} pt_name_prefilter;

/* WANTED comes from pt_name_normalize. */
pt_name_prefilter pt_name_prefilter_for(pt_text wanted);

/* Tests a NAME that has not been normalized. One that is not ASCII always passes. It is quickest if
 * NAME points into the text AROUND, since it can then read past the ends of NAME without a copy. */
bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around);

/* The same test without SIMD, for a NAME that is ASCII or normalized. */
bool pt_name_resembles(const pt_name_prefilter *prefilter, pt_text name);

#endif
