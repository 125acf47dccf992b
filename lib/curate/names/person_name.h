/* Parses a player's name into its words and its marks, and compares the spelling of two names. What
 * the games show is weighed elsewhere, in career.h. */
#ifndef PT_CURATE_NAMES_PERSON_NAME_H
#define PT_CURATE_NAMES_PERSON_NAME_H

#include "base/arena.h"
#include "base/buffer.h"

enum {
    PT_MAX_NAME_WORDS = 8
};

typedef struct pt_name_word {
    pt_text plain;    /* from pt_fold_respellings */
    pt_text phonetic; /* from pt_add_phonetic_key */
    uint32_t key;     /* from pt_consonant_key */
    bool is_initial;  /* one letter, or a few with a full stop */
    bool may_be_cut;  /* it may be the start of a longer name, as in "Adams,Mi" */
    bool is_particle; /* such as "van" or "de" */
} pt_name_word;

/* Marks are added to a name to tell it from a namesake's. */
typedef enum pt_name_mark {
    PT_MARK_COUNTRY,    /* "Sokolov,I NED" */
    PT_MARK_NUMBER,     /* "Gurevich,M1" */
    PT_MARK_GENERATION, /* "Jr" or "III" */
    PT_MARKS
} pt_name_mark;

/* A name has no words if it is not that of one person, as with "Kasparov & Short" and "NN". */
typedef struct pt_person_name {
    const pt_name_word *words; /* without titles and marks */
    uint8_t count;
    uint8_t surname_count; /* the words before the comma, or 0 if there is none */
    bool has_title;
    bool is_all_capitals;     /* so capitals do not show initials */
    bool is_common;           /* very many people have this surname */
    uint32_t marks[PT_MARKS]; /* a hash of each, or 0 */
} pt_person_name;

/* The words are allocated in ARENA. The caller checks it and SCRATCH for failure. */
pt_person_name pt_person_name_parse(pt_text text, pt_arena *arena, pt_buffer *scratch);

/* A hash of the consonants of COUNT words, which does not depend on where the spaces are. */
uint32_t pt_consonant_key(const pt_name_word *words, size_t count);

/* Whether the first names or the marks of A and B show two people, whatever their surnames. */
bool pt_person_names_conflict(const pt_person_name *a, const pt_person_name *b);

/* Whether the names have a word in common, other than an initial or a particle. */
bool pt_person_names_share_word(const pt_person_name *a, const pt_person_name *b);

/* The ways in which two spellings of one name differ, besides case, accents and punctuation. */
typedef enum pt_name_difference {
    PT_DIFFERS_IN_TITLE = 1 << 0,
    PT_DIFFERS_IN_ORDER = 1 << 1,
    PT_DIFFERS_IN_TRANSLITERATION = 1 << 2,
    PT_DIFFERS_IN_VOWELS = 1 << 3,
    PT_DIFFERS_IN_INITIALS = 1 << 4, /* also if both have only initials */
    PT_DIFFERS_IN_MIDDLE_NAMES = 1 << 5,
    PT_DIFFERS_IN_SECOND_SURNAME = 1 << 6,
    PT_DIFFERS_IN_SUFFIX = 1 << 7,
    PT_DIFFERS_IN_FIRST_NAME = 1 << 8 /* one has none */
} pt_name_difference;

typedef struct pt_name_likeness {
    unsigned differences;
    unsigned doubt; /* how much evidence the games must give; see pt_career_match */
} pt_name_likeness;

/* Returns false if A and B cannot be spellings of one name. If the surname is common in the input,
 * pass HAS_NAMESAKES, which makes an abbreviation more doubtful. */
bool pt_person_names_compare(const pt_person_name *a, const pt_person_name *b, bool has_namesakes,
                             pt_name_likeness *likeness);

#endif
