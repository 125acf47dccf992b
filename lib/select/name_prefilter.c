#include "select/name_prefilter.h"

#include "base/compiler.h"

enum {
    MAX_PREFILTER_NAME = 2 * sizeof(pt_name_bytes),
    PREFILTER_READ_SIZE = MAX_PREFILTER_NAME + 1 /* it also reads the byte before the name */
};

/* The skeleton of the letters at the start of TEXT. It leaves out the vowels, and has one digit for
 * each run of consonants that transliterations exchange, such as "tsch". */
static uint64_t skeleton_of(pt_text text)
{
    /*                             abcdefghijklmnopqrstuvwxyz */
    static const char classes[] = "01220322002456032722033202";
    uint64_t skeleton = 0;
    for (size_t i = 0; i < text.size && pt_is_letter(text.data[i]); i++) {
        unsigned digit = (unsigned)(classes[(text.data[i] | 0x20) - 'a'] - '0');
        if (digit && digit != (skeleton & 7))
            skeleton = skeleton << 3 | digit;
    }
    return skeleton;
}

static pt_name_bytes in_all_lanes(int byte)
{
    return (pt_name_bytes){0} + (signed char)byte;
}

static pt_prefilter_word prefilter_word(pt_text word)
{
    /* A word that begins with the first letter of a row may be spelled with the others. */
    static const char rows[][5] = {"ckts", "eyje", "fpff", "hkch", "iyji", "jyiz", "kchk",
                                   "pfpp", "sczs", "tczt", "vwvv", "wvww", "yjie", "zsct"};
    pt_prefilter_word result = {.lacks_letter = in_all_lanes(-1), .skeleton = skeleton_of(word)};
    const char *row = NULL;
    for (size_t i = 0; i < PT_COUNT(rows); i++)
        row = rows[i][0] == word.data[0] ? rows[i] : row;
    for (size_t i = 0; i < PT_COUNT(result.initials); i++)
        result.initials[i] = in_all_lanes(row ? row[i] : word.data[0] | 0x20);
    /* Transliterations keep these letters. The rarest comes last, and wins. */
    for (const char *letter = "nrlmdbp"; *letter; letter++) {
        if (memchr(word.data + 1, *letter, word.size - 1)) {
            result.letter = in_all_lanes(*letter);
            result.lacks_letter = in_all_lanes(0);
        }
    }
    return result;
}

pt_name_prefilter pt_name_prefilter_for(pt_text wanted)
{
    /* Every match has one whole word from before the comma. */
    pt_name_prefilter prefilter = {0};
    pt_text words = PT_TEXT("");
    pt_text_split(&wanted, ',', &words);
    for (pt_text word; pt_text_split(&words, ' ', &word); prefilter.count++) {
        if (prefilter.count == PT_COUNT(prefilter.words) || word.size == 0)
            return (pt_name_prefilter){0};
        prefilter.words[prefilter.count] = prefilter_word(word);
    }
    return prefilter;
}

static bool resembles_word(const pt_prefilter_word *word, pt_text text)
{
    signed char first = (signed char)(text.data[0] | 0x20);
    return (first == word->initials[0][0] || first == word->initials[1][0] ||
            first == word->initials[2][0] || first == word->initials[3][0]) &&
           skeleton_of(text) == word->skeleton;
}

bool pt_name_resembles(const pt_name_prefilter *prefilter, pt_text name)
{
    for (size_t at = 0; at < name.size; at++) {
        for (size_t i = 0; i < prefilter->count; i++)
            if (resembles_word(&prefilter->words[i], pt_text_after(name, at)))
                return true;
        while (at < name.size && pt_is_letter(name.data[at]))
            at++;
    }
    return prefilter->count == 0;
}

static pt_name_bytes load_lower_case(const char *at)
{
    pt_name_bytes loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded | 0x20;
}

static pt_name_bytes non_letters_at(const char *at)
{
    const pt_name_bytes text = load_lower_case(at);
    return (text < 'a') | (text > 'z');
}

static bool has_any_lane(pt_name_bytes mask)
{
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return halves[0] | halves[1];
}

/* Tests the SIZE bytes at AT with SIMD, so that few names need the loops of pt_name_resembles,
 * whose branches are often mispredicted. */
PT_HOT_INLINE bool passes_in_place(const pt_name_prefilter *prefilter, const char *at, size_t size)
{
    const pt_name_bytes lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const pt_name_bytes end = in_all_lanes((int)size);
    const pt_name_bytes low = load_lower_case(at) & (lanes < end);
    const pt_name_bytes high = load_lower_case(at + sizeof low) & (lanes + 16 < end);
    if (has_any_lane((low | high) < 0))
        return true;
    /* The first letter of each word, and 0 in the other lanes. */
    const pt_name_bytes low_starts = low & (non_letters_at(at - 1) | (lanes == 0));
    const pt_name_bytes high_starts = high & non_letters_at(at + sizeof low - 1);
    for (const pt_prefilter_word *word = prefilter->words;
         word < prefilter->words + prefilter->count; word++) {
        pt_name_bytes starts = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < PT_COUNT(word->initials); i++)
            starts |= (low_starts == word->initials[i]) | (high_starts == word->initials[i]);
        if (has_any_lane(starts) &&
            has_any_lane((low == word->letter) | (high == word->letter) | word->lacks_letter))
            return pt_name_resembles(prefilter, (pt_text){at, size});
    }
    return false;
}

bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around)
{
    if (name.size > MAX_PREFILTER_NAME || prefilter->count == 0)
        return true;
    if (around.size >= PREFILTER_READ_SIZE &&
        (uintptr_t)name.data - 1 - (uintptr_t)around.data <= around.size - PREFILTER_READ_SIZE)
        return passes_in_place(prefilter, name.data, name.size);
    char padded[PREFILTER_READ_SIZE] = {0};
    memcpy(padded + 1, name.size ? name.data : "", name.size);
    return passes_in_place(prefilter, padded + 1, name.size);
}
