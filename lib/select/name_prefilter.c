#include "select/name_prefilter.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/compiler.h"

enum {
    MAX_PREFILTER_NAME = 2 * sizeof(pt_name_bytes),
    PREFILTER_READ_SIZE = MAX_PREFILTER_NAME + 1 /* it also reads the byte before the name */
};

/* A skeleton leaves out the vowels, and has one letter for each run of consonants that
 * transliterations exchange, such as "tsch". Returns that letter for LETTER, or a space. */
static char skeleton_letter(char letter)
{
    /*      abcdefghijklmnopqrstuvwxyz */
    return " bss fss  slmn fsrss ffs s"[(letter | 0x20) - 'a'];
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
    pt_prefilter_word result = {0};
    const char *row = NULL;
    for (size_t i = 0; i < PT_COUNT(rows); i++)
        row = rows[i][0] == word.data[0] ? rows[i] : row;
    for (size_t i = 0; i < PT_COUNT(result.initials); i++)
        result.initials[i] = in_all_lanes(row ? row[i] : word.data[0] | 0x20);
    size_t size = 0;
    for (size_t i = 0; i < word.size && pt_is_letter(word.data[i]); i++) {
        char letter = skeleton_letter(word.data[i]);
        if (letter != ' ' && size < sizeof result.skeleton &&
            (!size || letter != result.skeleton[size - 1]))
            result.skeleton[size++] = letter;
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

/* Whether the letters at the start of TEXT have the skeleton of WORD. */
PT_HOT_INLINE bool has_skeleton(const pt_prefilter_word *word, pt_text text)
{
    size_t size = 0;
    char last = ' ';
    for (size_t i = 0; i < text.size && pt_is_letter(text.data[i]); i++) {
        char letter = skeleton_letter(text.data[i]);
        if (letter == ' ' || letter == last)
            continue;
        if (letter != word->skeleton[size++])
            return false;
        if (size == sizeof word->skeleton)
            return true;
        last = letter;
    }
    return word->skeleton[size] == 0;
}

static bool resembles_word(const pt_prefilter_word *word, pt_text text)
{
    signed char first = (signed char)(text.data[0] | 0x20);
    return (first == word->initials[0][0] || first == word->initials[1][0] ||
            first == word->initials[2][0] || first == word->initials[3][0]) &&
           has_skeleton(word, text);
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

/* Returns a bit for each lane of MASK that is negative. */
static unsigned lane_bits(pt_name_bytes mask)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)mask);
#else
    unsigned bits = 0;
    for (size_t i = 0; i < sizeof mask; i++)
        bits |= (unsigned)(mask[i] < 0) << i;
    return bits;
#endif
}

/* SIMD finds the words that begin with a right letter, so few skeletons have to be compared. */
PT_HOT_INLINE bool passes_in_place(const pt_name_prefilter *prefilter, pt_text name)
{
    for (size_t at = 0; at < name.size; at += sizeof(pt_name_bytes)) {
        const pt_name_bytes text = load_lower_case(name.data + at);
        unsigned inside = (1U << PT_MIN(name.size - at, sizeof text)) - 1;
        if (lane_bits(text) & inside)
            return true; /* it is not ASCII */
        unsigned starts = (lane_bits(non_letters_at(name.data + at - 1)) | (at == 0)) & inside;
        const pt_prefilter_word *word = prefilter->words;
        do {
            const pt_name_bytes *initials = word->initials;
            unsigned found = starts & lane_bits((text == initials[0]) | (text == initials[1]) |
                                                (text == initials[2]) | (text == initials[3]));
            for (; found; found &= found - 1)
                if (has_skeleton(word, pt_text_after(name, at + (size_t)__builtin_ctz(found))))
                    return true;
        } while (++word < prefilter->words + prefilter->count);
    }
    return false;
}

bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around)
{
    if (name.size > MAX_PREFILTER_NAME || prefilter->count == 0)
        return true;
    if (around.size >= PREFILTER_READ_SIZE &&
        (uintptr_t)name.data - 1 - (uintptr_t)around.data <= around.size - PREFILTER_READ_SIZE)
        return passes_in_place(prefilter, name);
    char padded[PREFILTER_READ_SIZE] = {0};
    memcpy(padded + 1, name.size ? name.data : "", name.size);
    return passes_in_place(prefilter, (pt_text){padded + 1, name.size});
}
