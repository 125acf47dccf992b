#include "curate/fuzzy_name.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "select/transliteration.h"

enum {
    /* In a shorter word, such as Li or Tal, the vowels tell people apart. */
    LONG_WORD = 5,
    LONGEST_BARE_ABBREVIATION = 2
};

static void hash_sounds(pt_text word, pt_fuzzy_word *spelled)
{
    uint64_t all = 0;
    uint64_t strong = 0;
    char last = 0;
    for (pt_text rest = word; rest.size;) {
        char sound = pt_take_sound(&rest);
        if (sound == last && !pt_is_digit(sound))
            continue;
        all = pt_hash_add(all, (uint8_t)sound);
        /* A final "a" is kept, because it is the only difference between Ivanova and Ivanov. */
        if (!last || !strchr(rest.size ? "aeiou" : "eiou", sound))
            strong = pt_hash_add(strong, (uint8_t)sound);
        last = sound;
    }
    spelled->phonetic = (uint32_t)all;
    spelled->consonants = word.size >= LONG_WORD ? (uint32_t)strong | 1 : 0;
}

static bool is_name_byte(char c)
{
    return pt_is_letter(c) || pt_is_digit(c) || (c & 0x80);
}

static pt_fuzzy_word parse_word(pt_text word, bool has_dot, bool is_surname)
{
    pt_fuzzy_word spelled = {.is_initial = pt_utf8_count(word) == 1, .is_present = true};
    hash_sounds(word, &spelled);
    for (size_t i = 0; i < word.size && i < sizeof spelled.start; i++) {
        pt_text letter = {word.data + i, 1};
        spelled.start[i] = pt_take_sound(&letter);
    }
    size_t longest = has_dot ? sizeof spelled.start : LONGEST_BARE_ABBREVIATION;
    if (word.size <= longest && !is_surname && !pt_is_digit(word.data[0]))
        spelled.short_size = (uint8_t)word.size;
    return spelled;
}

pt_fuzzy_name pt_fuzzy_name_of(pt_text name, pt_buffer *scratch)
{
    scratch->size = 0;
    pt_utf8_fold(scratch, name);
    pt_text text = pt_buffer_text(scratch);
    const char *end = text.data + text.size;
    const char *comma = memchr(text.data, ',', text.size);
    pt_fuzzy_name fuzzy = {0};
    size_t count = 0;
    for (const char *at = text.data; at < end; at += at < end) {
        const char *start = at;
        while (at < end && is_name_byte(*at))
            at++;
        pt_text word = pt_text_between(start, at);
        pt_fuzzy_word *last = &fuzzy.words[PT_FUZZY_NAME_WORDS - 1];
        if (word.size && count < PT_FUZZY_NAME_WORDS)
            fuzzy.words[count++] = parse_word(word, at < end && *at == '.', comma && at <= comma);
        else if (word.size)
            *last = (pt_fuzzy_word){.phonetic = (uint32_t)pt_hash(word, last->phonetic),
                                    .is_present = true};
    }
    return fuzzy;
}

static size_t word_count(const pt_fuzzy_name *name)
{
    size_t count = 0;
    while (count < PT_FUZZY_NAME_WORDS && name->words[count].is_present)
        count++;
    return count;
}

static bool sound_alike(const pt_fuzzy_word *a, const pt_fuzzy_word *b)
{
    return (a->phonetic == b->phonetic || (a->consonants && a->consonants == b->consonants)) &&
           !a->is_initial && !b->is_initial;
}

static bool abbreviate(const pt_fuzzy_word *a, const pt_fuzzy_word *b)
{
    return (a->short_size && memcmp(a->start, b->start, a->short_size) == 0) ||
           (b->short_size && memcmp(a->start, b->start, b->short_size) == 0);
}

/* Bit N is set once word N of that name has a partner. */
typedef struct pairing {
    unsigned a, b;
    size_t count;
} pairing;

static void pair_words(const pt_fuzzy_name *a, const pt_fuzzy_name *b, pairing *pairs,
                       bool (*fit)(const pt_fuzzy_word *, const pt_fuzzy_word *))
{
    for (size_t i = 0; i < PT_FUZZY_NAME_WORDS && a->words[i].is_present; i++) {
        for (size_t k = 0; k < PT_FUZZY_NAME_WORDS && b->words[k].is_present; k++) {
            if ((pairs->a >> i & 1) || (pairs->b >> k & 1) || !fit(&a->words[i], &b->words[k]))
                continue;
            *pairs = (pairing){pairs->a | 1U << i, pairs->b | 1U << k, pairs->count + 1};
        }
    }
}

bool pt_fuzzy_names_match(const pt_fuzzy_name *a, const pt_fuzzy_name *b)
{
    pairing pairs = {0};
    pair_words(a, b, &pairs, sound_alike);
    size_t sizes[] = {word_count(a), word_count(b)};
    if (pairs.count == 0) {
        /* Names such as "A" have no word that could be told from an initial. */
        bool is_equal = sizes[0] == sizes[1];
        for (size_t i = 0; is_equal && i < sizes[0]; i++)
            is_equal = a->words[i].phonetic == b->words[i].phonetic;
        return is_equal;
    }
    pair_words(a, b, &pairs, abbreviate);
    return pairs.count == PT_MIN(sizes[0], sizes[1]);
}

unsigned pt_fuzzy_name_detail(const pt_fuzzy_name *name)
{
    unsigned fullness = 0;
    for (size_t i = 0; i < word_count(name); i++)
        fullness += name->words[i].short_size ? 1 : 2;
    return fullness;
}
