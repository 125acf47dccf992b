/* The comparison of person_name.h. */
#include "base/suggest.h"
#include "curate/names/person_name.h"
#include "select/transliteration.h"

enum {
    SHORTEST_WITH_OTHER_VOWEL = 6,
    SHORTEST_SOUND_ALIKE = 3,
    DECISIVE_DOUBT = 4 /* only a game that both names have can outweigh it */
};

typedef struct word_span {
    const pt_name_word *words;
    size_t count;
} word_span;

/* One way to divide a name. A name with no comma has several. */
typedef struct name_reading {
    word_span surname, given;
    bool is_surname_last;
} name_reading;

bool pt_person_names_share_word(const pt_person_name *a, const pt_person_name *b)
{
    for (const pt_name_word *x = a->words; x && x < a->words + a->count; x++)
        for (const pt_name_word *y = b->words; y && y < b->words + b->count; y++)
            if (x->key == y->key && !x->is_initial && !y->is_initial && !x->is_particle)
                return true;
    return false;
}

static name_reading reading_at_comma(const pt_person_name *name)
{
    size_t split = name->surname_count;
    return (name_reading){{name->words, split}, {name->words + split, name->count - split}, false};
}

static size_t list_readings(const pt_person_name *name, name_reading *readings)
{
    const pt_name_word *words = name->words;
    if (name->surname_count) {
        *readings = reading_at_comma(name);
        return 1;
    }
    size_t count = 0;
    for (size_t split = 1; split < name->count; split++) {
        const word_span front = {words, split};
        const word_span back = {words + split, name->count - split};
        if (!words[0].is_initial && !words[split - 1].is_initial)
            readings[count++] = (name_reading){front, back, false};
        if (!words[split].is_initial && !words[name->count - 1].is_initial)
            readings[count++] = (name_reading){back, front, true};
    }
    return count;
}

/* Whether A and B are equal if their spaces are removed, as "Xiao Ming" and "Xiaoming" are. */
static bool have_same_letters(word_span a, word_span b)
{
    pt_text x = PT_TEXT("");
    pt_text y = PT_TEXT("");
    for (size_t i = 0, k = 0;;) {
        x = !x.size && i < a.count ? a.words[i++].plain : x;
        y = !y.size && k < b.count ? b.words[k++].plain : y;
        size_t size = PT_MIN(x.size, y.size);
        if (!size || memcmp(x.data, y.data, size) != 0)
            return !x.size && !y.size;
        x = pt_text_after(x, size);
        y = pt_text_after(y, size);
    }
}

/* Compares two whole words, and adds to *DIFFERENCES. With IS_STRICT, only equal words match. */
static bool words_match(const pt_name_word *a, const pt_name_word *b, bool is_strict,
                        unsigned *differences)
{
    if (a->key != b->key || pt_text_equal(a->plain, b->plain))
        return a->key == b->key;
    pt_text x = a->phonetic;
    pt_text y = b->phonetic;
    if (is_strict || PT_MIN(a->plain.size, b->plain.size) < SHORTEST_SOUND_ALIKE)
        return false;
    if (pt_text_equal(x, y)) {
        *differences |= PT_DIFFERS_IN_TRANSLITERATION;
        return true;
    }
    /* The last letter tells Ivanova from Ivanov, and Maria from Mario. */
    if (PT_MIN(x.size, y.size) + 1 < SHORTEST_WITH_OTHER_VOWEL ||
        PT_MAX(x.size, y.size) < SHORTEST_WITH_OTHER_VOWEL ||
        x.data[x.size - 1] != y.data[y.size - 1] || pt_edit_distance(x, y) > 1)
        return false;
    *differences |= PT_DIFFERS_IN_VOWELS;
    return true;
}

static bool surnames_match(word_span a, word_span b, bool is_strict, unsigned *differences)
{
    if (have_same_letters(a, b))
        return true;
    bool has_main_word = false;
    for (size_t i = 0; i < PT_MIN(a.count, b.count); i++) {
        if (!words_match(&a.words[i], &b.words[i], is_strict, differences))
            return false;
        has_main_word |= !a.words[i].is_particle;
    }
    if (a.count != b.count)
        *differences |= PT_DIFFERS_IN_SECOND_SURNAME;
    return has_main_word;
}

static bool is_start_of(const pt_name_word *part, const pt_name_word *word, unsigned *differences)
{
    if (!part->may_be_cut || part->plain.size > word->plain.size)
        return false;
    if (pt_text_has_prefix(word->plain, part->plain)) {
        /* "Martin" is a name of its own, and not the start of "Martina". */
        bool is_whole = !part->is_initial && word->plain.size == part->plain.size + 1 &&
                        part->plain.size > SHORTEST_SOUND_ALIKE;
        return !is_whole;
    }
    /* Yuri is also Juri, but "Hansen,J" is not Ivan, so the surname has to be transliterated too.
     */
    return (*differences & PT_DIFFERS_IN_TRANSLITERATION) && part->phonetic.size &&
           pt_text_has_prefix(word->phonetic, part->phonetic);
}

static bool first_names_match(word_span a, word_span b, bool is_strict, unsigned *differences)
{
    if (!a.count || !b.count) {
        *differences |= PT_DIFFERS_IN_FIRST_NAME;
        return true;
    }
    bool is_short = a.words[0].is_initial || b.words[0].is_initial ||
                    (!is_strict && PT_MIN(a.words[0].plain.size, b.words[0].plain.size) < 3);
    *differences |= is_short ? PT_DIFFERS_IN_INITIALS : 0;
    if (have_same_letters(a, b) && (a.count == b.count || !is_short))
        return true;
    for (size_t i = 0; i < PT_MIN(a.count, b.count); i++) {
        const pt_name_word *x = &a.words[i];
        const pt_name_word *y = &b.words[i];
        if (words_match(x, y, is_strict, differences))
            continue;
        if (!is_start_of(x, y, differences) && !is_start_of(y, x, differences))
            return false;
        *differences |= i ? PT_DIFFERS_IN_MIDDLE_NAMES : PT_DIFFERS_IN_INITIALS;
    }
    *differences |= a.count != b.count ? PT_DIFFERS_IN_MIDDLE_NAMES : 0;
    return true;
}

static unsigned doubt_of(unsigned differences, bool is_common)
{
    bool is_short = differences & PT_DIFFERS_IN_INITIALS;
    unsigned doubt = differences & PT_DIFFERS_IN_FIRST_NAME ? DECISIVE_DOUBT : 0;
    if (differences & (PT_DIFFERS_IN_INITIALS | PT_DIFFERS_IN_MIDDLE_NAMES))
        doubt += !is_common ? 1 : is_short ? 3 : 2;
    if (differences & PT_DIFFERS_IN_TRANSLITERATION)
        doubt += is_short ? 2 : is_common;
    if (differences & PT_DIFFERS_IN_VOWELS)
        doubt += is_short ? 3 : 2;
    if (differences & PT_DIFFERS_IN_SECOND_SURNAME)
        doubt += is_short || is_common ? 2 : 1;
    return doubt;
}

/* In Chinese and Vietnamese names each syllable counts, and so does their order: Wang Yu is not
 * Wang Yue or Wang Yu Ming, and Li Yang is not Yang Li. */
static bool is_doubtful_by_syllables(const name_reading *a, const name_reading *b,
                                     unsigned differences, bool has_no_comma)
{
    if (has_no_comma && (differences & PT_DIFFERS_IN_ORDER) &&
        PT_MAX(a->surname.words[0].plain.size, a->given.words[0].plain.size) <= 5)
        return true;
    bool has_initial = (a->given.count && a->given.words[0].is_initial) ||
                       (b->given.count && b->given.words[0].is_initial);
    return !has_initial && (differences & (PT_DIFFERS_IN_INITIALS | PT_DIFFERS_IN_MIDDLE_NAMES |
                                           PT_DIFFERS_IN_SECOND_SURNAME));
}

/* Returns false if the marks say that these are namesakes. */
static bool add_marks(const pt_person_name *a, const pt_person_name *b, pt_name_likeness *likeness)
{
    static const unsigned doubts[PT_MARKS] = {
        [PT_MARK_COUNTRY] = 1, [PT_MARK_NUMBER] = 3, [PT_MARK_GENERATION] = DECISIVE_DOUBT};
    for (size_t i = 0; i < PT_MARKS; i++) {
        if (a->marks[i] == b->marks[i])
            continue;
        if (a->marks[i] && b->marks[i])
            return false;
        likeness->differences |= PT_DIFFERS_IN_SUFFIX;
        likeness->doubt = PT_MAX(likeness->doubt, PT_MIN(likeness->doubt + doubts[i], 3));
        likeness->doubt = PT_MAX(likeness->doubt, doubts[i]);
    }
    likeness->differences |= a->has_title != b->has_title ? PT_DIFFERS_IN_TITLE : 0;
    return true;
}

bool pt_person_names_conflict(const pt_person_name *a, const pt_person_name *b)
{
    if (!a->surname_count || !b->surname_count)
        return true;
    const name_reading ours = reading_at_comma(a);
    const name_reading theirs = reading_at_comma(b);
    pt_name_likeness likeness = {.differences = PT_DIFFERS_IN_TRANSLITERATION};
    /* "Garcia, Jose" may be "Garcia Lopez, Jose" or "Garcia Perez, Jose", but not both. */
    return (a->surname_count > 1 && b->surname_count > 1) ||
           !first_names_match(ours.given, theirs.given, false, &likeness.differences) ||
           !add_marks(a, b, &likeness);
}

bool pt_person_names_compare(const pt_person_name *a, const pt_person_name *b, bool has_namesakes,
                             pt_name_likeness *likeness)
{
    name_reading ours[2 * PT_MAX_NAME_WORDS];
    name_reading theirs[2 * PT_MAX_NAME_WORDS];
    size_t our_count = list_readings(a, ours);
    size_t their_count = list_readings(b, theirs);
    bool is_strict = a->is_common && b->is_common;
    bool has_no_comma = !a->surname_count && !b->surname_count;
    bool is_found = false;
    for (const name_reading *x = ours; x < ours + our_count; x++) {
        for (const name_reading *y = theirs; y < theirs + their_count; y++) {
            unsigned found = x->is_surname_last != y->is_surname_last ? PT_DIFFERS_IN_ORDER : 0;
            if (!surnames_match(x->surname, y->surname, is_strict, &found) ||
                !first_names_match(x->given, y->given, is_strict, &found))
                continue;
            /* A surname alone is too little to compare loosely, and may be somebody's first name.
             */
            if ((found & PT_DIFFERS_IN_FIRST_NAME) &&
                (found != PT_DIFFERS_IN_FIRST_NAME &&
                 found != (PT_DIFFERS_IN_FIRST_NAME | PT_DIFFERS_IN_ORDER)))
                continue;
            unsigned doubt = doubt_of(found, is_strict || has_namesakes);
            if (is_strict && is_doubtful_by_syllables(x, y, found, has_no_comma))
                doubt = PT_MAX(doubt, DECISIVE_DOUBT);
            if (!is_found || doubt < likeness->doubt ||
                (doubt == likeness->doubt && found < likeness->differences))
                *likeness = (pt_name_likeness){found, doubt};
            is_found = true;
        }
    }
    return is_found && add_marks(a, b, likeness);
}
