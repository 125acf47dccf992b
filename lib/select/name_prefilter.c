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

/* LETTERS has at least one letter, and at most four. */
static pt_letter_set letter_set(pt_text letters)
{
    pt_letter_set set;
    for (size_t i = 0; i < PT_COUNT(set.letters); i++)
        set.letters[i] = (pt_name_bytes){0} + (signed char)(letters.data[i % letters.size] | 0x20);
    return set;
}

/* Takes the last letters of the skeleton, which are the least likely to repeat the initial. An "s"
 * stands for too many letters to be of use. */
static void choose_needed_letters(pt_prefilter_word *word)
{
    word->needed[0] = word->needed[1] = word->initials;
    for (size_t i = 0; i < sizeof word->skeleton && word->skeleton[i]; i++) {
        pt_text letter = {&word->skeleton[i], 1};
        if (*letter.data == 's')
            continue;
        word->needed[0] = word->needed[1];
        word->needed[1] = letter_set(*letter.data == 'f' ? PT_TEXT("fpvw") : letter);
    }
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
    result.initials = letter_set(row ? pt_text_of(row) : (pt_text){word.data, 1});
    size_t size = 0;
    for (size_t i = 0; i < word.size && pt_is_letter(word.data[i]); i++) {
        char letter = skeleton_letter(word.data[i]);
        if (letter != ' ' && size < sizeof result.skeleton &&
            (!size || letter != result.skeleton[size - 1]))
            result.skeleton[size++] = letter;
    }
    choose_needed_letters(&result);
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
    const pt_name_bytes *initials = word->initials.letters;
    return (first == initials[0][0] || first == initials[1][0] || first == initials[2][0] ||
            first == initials[3][0]) &&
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

/* Returns a bit for each lane of TEXT that has a letter of SET. */
PT_HOT_INLINE unsigned lanes_in_set(pt_name_bytes text, const pt_letter_set *set)
{
    const pt_name_bytes *letters = set->letters;
    return lane_bits((text == letters[0]) | (text == letters[1]) | (text == letters[2]) |
                     (text == letters[3]));
}

/* SIMD finds the words that begin with a right letter, in a name that has the needed letters. So
 * few skeletons have to be compared, which is slow because the CPU cannot predict it. */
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
            bool has_letters = (name.size - at > sizeof text) |
                               (((lanes_in_set(text, &word->needed[0]) & inside) != 0) &
                                ((lanes_in_set(text, &word->needed[1]) & inside) != 0));
            unsigned found = starts & lanes_in_set(text, &word->initials) & (0U - has_letters);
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
