#include "select/name_prefilter.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "base/cpu.h"
#include "base/utf8.h"

enum {
    MAX_PREFILTER_NAME = 32 /* bytes in a vector of AVX2 */
};

/* The roles of a letter. A word that resembles the wanted one begins with an initial, and has a
 * letter for each of the last two letters of the skeleton. */
enum {
    ROLE_INITIAL = 0x80,
    ROLE_LAST = 0x40,
    ROLE_BEFORE_LAST = 0x20
};

/* A skeleton leaves out the vowels, and has one letter for each run of consonants that
 * transliterations exchange, such as "tsch". Returns that letter for LETTER, or a space. */
static char skeleton_letter(char letter)
{
    /*      abcdefghijklmnopqrstuvwxyz */
    return " bss fss  slmn fsrss ffs s"[(letter | 0x20) - 'a'];
}

/* Gives ROLE to the letters that stand for WANTED in a skeleton, or to all if WANTED is 0. */
static void give_role(pt_prefilter_word *word, uint8_t role, char wanted)
{
    for (int low_bits = 0; low_bits < (int)sizeof word->roles; low_bits++) {
        char letter = (char)('a' - 1 + low_bits);
        if (!wanted || (pt_is_letter(letter) && skeleton_letter(letter) == wanted))
            word->roles[low_bits] |= role;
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
    for (size_t i = 0; i < sizeof result.initials; i++) {
        result.initials[i] = (char)(row ? row[i] : word.data[0] | 0x20);
        result.roles[result.initials[i] & 31] = ROLE_INITIAL;
    }
    size_t size = 0;
    for (size_t i = 0; i < word.size && pt_is_letter(word.data[i]); i++) {
        char letter = skeleton_letter(word.data[i]);
        if (letter != ' ' && size < sizeof result.skeleton &&
            (!size || letter != result.skeleton[size - 1]))
            result.skeleton[size++] = letter;
    }
    give_role(&result, ROLE_LAST, (char)(size > 0 ? result.skeleton[size - 1] : 0));
    give_role(&result, ROLE_BEFORE_LAST, (char)(size > 1 ? result.skeleton[size - 2] : 0));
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
    prefilter.has_avx2 = prefilter.count && pt_cpu_level() >= PT_CPU_AVX2;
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
    char first = (char)(text.data[0] | 0x20);
    return (first == word->initials[0] || first == word->initials[1] ||
            first == word->initials[2] || first == word->initials[3]) &&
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

__attribute__((noinline)) static bool passes_exactly(const pt_name_prefilter *prefilter,
                                                     pt_text name)
{
    return pt_ascii_prefix(name) < name.size || pt_name_resembles(prefilter, name);
}

#ifdef __x86_64__
/* Returns a bit for each byte of BYTES that has its top bit set. */
PT_FOR_AVX2 PT_HOT_INLINE uint32_t top_bits(__m256i bytes)
{
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* Looks up each byte of TEXT. A shuffle takes the low four bits, and the fifth chooses the half. */
PT_FOR_AVX2 PT_HOT_INLINE __m256i roles_in(const pt_prefilter_word *word, __m256i text)
{
    const __m128i *halves = (const void *)word->roles;
    __m256i low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(halves)), text);
    __m256i high =
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(halves + 1)), text);
    return _mm256_blendv_epi8(low, high, _mm256_slli_epi16(text, 3));
}

/* As passes_exactly, but it first rejects a name that lacks a role, which most do. That takes no
 * branch that the CPU cannot predict. It reads MAX_PREFILTER_NAME bytes. */
PT_FOR_AVX2 static bool passes_with_avx2(const pt_name_prefilter *prefilter, pt_text name)
{
    const __m256i text = _mm256_loadu_si256((const void *)name.data);
    const __m256i lower = _mm256_or_si256(text, _mm256_set1_epi8(0x20));
    uint32_t inside = (uint32_t)((UINT64_C(1) << name.size) - 1);
    uint32_t letters = top_bits(_mm256_cmpgt_epi8(lower, _mm256_set1_epi8('a' - 1))) &
                       ~top_bits(_mm256_cmpgt_epi8(lower, _mm256_set1_epi8('z'))) & inside;
    uint32_t starts = ~(letters << 1) & inside;
    bool passes = top_bits(text) & inside;
    for (size_t i = 0; i < prefilter->count; i++) {
        const __m256i roles = roles_in(&prefilter->words[i], text);
        uint32_t initials = top_bits(roles) & starts;
        /* Only what follows the first of the initials can be in the word. */
        uint32_t after = (letters | starts) & (initials | (0 - initials));
        bool has_second = top_bits(_mm256_slli_epi16(roles, 1)) & after;
        bool has_third = top_bits(_mm256_slli_epi16(roles, 2)) & after;
        passes |= has_second & has_third;
    }
    return passes && passes_exactly(prefilter, name);
}
#else
#define passes_with_avx2 passes_exactly
#endif

/* This is not inlined, so that the usual case needs no stack frame. */
__attribute__((noinline)) static bool passes_as_copy(const pt_name_prefilter *prefilter,
                                                     pt_text name)
{
    if (name.size > MAX_PREFILTER_NAME || prefilter->count == 0)
        return true;
    char padded[MAX_PREFILTER_NAME] = {0};
    memcpy(padded, name.size ? name.data : "", name.size);
    return prefilter->has_avx2 ? passes_with_avx2(prefilter, (pt_text){padded, name.size})
                               : passes_exactly(prefilter, name);
}

bool pt_name_may_match(const pt_name_prefilter *prefilter, pt_text name, pt_text around)
{
    if (prefilter->has_avx2 && name.size <= MAX_PREFILTER_NAME &&
        around.size >= MAX_PREFILTER_NAME &&
        (uintptr_t)name.data - (uintptr_t)around.data <= around.size - MAX_PREFILTER_NAME)
        return passes_with_avx2(prefilter, name);
    return passes_as_copy(prefilter, name);
}
