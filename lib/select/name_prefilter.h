/* A quick test that rejects most names in games before they have to be normalized.
 *
 * It passes a name if one of its words resembles a word of the wanted surname. The two must begin
 * with letters that can stand for the same sound, and have the same consonant skeleton, which is a
 * coarse code like Soundex. So it also passes the usual transliterations, and many typing errors.
 */
#ifndef PT_SELECT_NAME_PREFILTER_H
#define PT_SELECT_NAME_PREFILTER_H

#include "base/text.h"

typedef struct pt_prefilter_word {
    char initials[4];
    char skeleton[8];  /* its start, if it is longer; the rest is zeros */
    uint8_t roles[32]; /* what a letter can be in such a word, by its low five bits */
} pt_prefilter_word;

/* With no words, all names pass. */
typedef struct pt_name_prefilter {
    pt_prefilter_word words[4];
    size_t count;
    bool has_avx2; /* false if there are no words */
} pt_name_prefilter;

/* WANTED comes from pt_name_normalize. */
pt_name_prefilter pt_name_prefilter_for(pt_text wanted);

/* Tests a NAME that has not been normalized. One that is not ASCII always passes. It is quickest if
 * NAME points into the text AROUND, since it can then read past the end of NAME without a copy. */
bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around);

/* The same test without SIMD, for a NAME that is ASCII or normalized. */
bool pt_name_resembles(const pt_name_prefilter *prefilter, pt_text name);

#endif
