#include "select/name_match.h"

#include "base/utf8.h"

/* The size of the word separator at the start of TEXT, or 0. A separator is a space, or ASCII or
 * Unicode punctuation. */
static size_t separator_size(pt_text text)
{
    char c = text.data[0];
    if ((unsigned char)c < 0x80)
        return !pt_is_letter(c) && !pt_is_digit(c) && c != '_';
    if (pt_text_starts(text, "\xc2\xa0") || pt_text_starts(text, "\xc2\xb4"))
        return 2;
    return text.size > 2 && pt_text_starts(text, "\xe2\x80") ? 3 : 0;
}

void pt_name_normalize(pt_buffer *out, pt_text name)
{
    size_t start = out->size;
    pt_utf8_fold(out, name);
    size_t end = start;
    char gap = 0;
    bool has_comma = false;
    for (size_t i = start; i < out->size;) {
        size_t skip = separator_size((pt_text){out->data + i, out->size - i});
        if (skip) {
            bool is_first_comma = out->data[i] == ',' && !has_comma && end > start;
            has_comma |= is_first_comma;
            gap = is_first_comma || gap == ',' ? ',' : ' ';
            i += skip;
            continue;
        }
        if (gap && end > start)
            out->data[end++] = gap;
        gap = 0;
        out->data[end++] = out->data[i++];
    }
    out->size = end;
}

static bool abbreviates(pt_text part, pt_text word)
{
    return part.size && part.size <= word.size && memcmp(part.data, word.data, part.size) == 0;
}

static bool has_word(pt_text words, pt_text wanted, bool (*fits)(pt_text, pt_text))
{
    for (pt_text word; pt_text_split(&words, ' ', &word);)
        if (fits(word, wanted))
            return true;
    return false;
}

/* Whether the name has all of WORDS, in any order. A word may abbreviate a given name only if
 * another word matches the surname, so "V" alone does not find "Anand, Viswanathan". */
static bool has_all_words(pt_text words, pt_text surname, pt_text given)
{
    bool has_surname = false;
    bool needs_initial = false;
    for (pt_text word; pt_text_split(&words, ' ', &word);) {
        if (has_word(surname, word, pt_text_equal))
            has_surname = true;
        else if (!has_word(given, word, abbreviates))
            return false;
        else if (!has_word(given, word, pt_text_equal))
            needs_initial = true;
    }
    return has_surname || !needs_initial;
}

/* Compares the given names in WANTED, in order, with the words of GIVEN that are not in SURNAME.
 * Either list may be longer than the other, but at least one pair must be compared. */
static bool given_names_agree(pt_text wanted, pt_text given, pt_text surname)
{
    bool compared = false;
    for (pt_text theirs, ours; pt_text_split(&given, ' ', &theirs);) {
        if (has_word(surname, theirs, pt_text_equal))
            continue;
        if (!pt_text_split(&wanted, ' ', &ours))
            break;
        if (!abbreviates(ours, theirs) && !abbreviates(theirs, ours))
            return false;
        compared = true;
    }
    return compared;
}

bool pt_name_matches(pt_text wanted, pt_text name)
{
    pt_text wanted_surname;
    pt_text surname;
    if (!pt_text_split(&wanted, ',', &wanted_surname) || !pt_text_split(&name, ',', &surname))
        return false;
    if (!wanted.size)
        return has_all_words(wanted_surname, surname, name);
    if (!has_all_words(wanted_surname, surname, PT_TEXT("")))
        return false;
    /* A name with no comma has its given names among the other words. */
    return name.size ? given_names_agree(wanted, name, PT_TEXT(""))
                     : given_names_agree(wanted, surname, wanted_surname);
}

typedef signed char bytes __attribute__((vector_size(16)));

enum {
    MAX_PREFILTER_NAME = 2 * sizeof(bytes),
    PREFILTER_READ_SIZE = MAX_PREFILTER_NAME + sizeof(bytes) /* the bytes that it reads */
};

static bytes load_lower_case(const char *at)
{
    bytes loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded | 0x20;
}

pt_name_prefilter pt_name_prefilter_for(pt_text wanted)
{
    /* Every match has one whole word from before the comma. */
    pt_name_prefilter prefilter = {0};
    pt_text words = PT_TEXT("");
    pt_text_split(&wanted, ',', &words);
    for (pt_text word; pt_text_split(&words, ' ', &word); prefilter.count++) {
        if (prefilter.count == PT_COUNT(prefilter.pairs) || word.size == 0)
            return (pt_name_prefilter){0};
        size_t distance = PT_MIN(word.size - 1, sizeof(bytes));
        prefilter.pairs[prefilter.count] =
            (pt_letter_pair){(signed char)(word.data[0] | 0x20),
                             (signed char)(word.data[distance] | 0x20), (uint8_t)distance};
    }
    return prefilter;
}

/* Returns false if the MAX_PREFILTER_NAME bytes at AT are all ASCII and contain none of the pairs,
 * in either case. It uses SIMD with no branches on the text, since those would be mispredicted. */
PT_HOT_INLINE bool may_contain_pair(const pt_name_prefilter *prefilter, const char *at)
{
    bytes found = {0};
    for (const pt_letter_pair *pair = prefilter->pairs; pair < prefilter->pairs + prefilter->count;
         pair++) {
#pragma GCC unroll 2
        for (size_t i = 0; i < MAX_PREFILTER_NAME; i += sizeof(bytes)) {
            const bytes text = load_lower_case(at + i);
            found |= (text < 0) | ((text == pair->first) &
                                   (load_lower_case(at + i + pair->distance) == pair->second));
        }
    }
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return halves[0] | halves[1];
}

bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around)
{
    if (name.size > MAX_PREFILTER_NAME || prefilter->count == 0)
        return true;
    if (around.size >= PREFILTER_READ_SIZE &&
        (uintptr_t)name.data - (uintptr_t)around.data <= around.size - PREFILTER_READ_SIZE)
        return may_contain_pair(prefilter, name.data);
    char padded[PREFILTER_READ_SIZE] = {0};
    memcpy(padded, name.size ? name.data : "", name.size);
    return may_contain_pair(prefilter, padded);
}
