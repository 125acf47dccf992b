#include "select/transliteration.h"

#include "base/utf8.h"

enum {
    SHORTEST_RESPELLED_WORD = 6, /* with its "ae", "oe", "ue" or "aa" */
    COMBINING_DIAERESIS = 0x308,
    COMBINING_RING = 0x30a
};

/* The letter that is added to CODE where its accent cannot be typed, or 0. */
static char letter_for_accent(uint32_t code, uint32_t previous)
{
    switch (code) {
    case u'ä':
    case u'Ä':
    case u'ö':
    case u'Ö':
    case u'ü':
    case u'Ü':
    case u'ø':
    case u'Ø':
        return 'e';
    case u'å':
    case u'Å':
    case COMBINING_RING:
        return code != COMBINING_RING || (previous | 0x20) == 'a' ? 'a' : 0;
    case COMBINING_DIAERESIS:
        previous |= 0x20;
        return previous == 'a' || previous == 'o' || previous == 'u' ? 'e' : 0;
    default:
        return 0;
    }
}

static void spell_out_accents(pt_buffer *out, pt_text text)
{
    const char *start = text.data;
    pt_text rest = pt_text_after(text, pt_ascii_prefix(text));
    uint32_t previous = rest.data > start ? (uint8_t)rest.data[-1] : 0;
    while (rest.size) {
        uint32_t code = pt_utf8_take(&rest);
        char letter = letter_for_accent(code, previous);
        previous = code;
        if (!letter)
            continue;
        pt_utf8_fold(out, pt_text_between(start, rest.data));
        pt_buffer_add_char(out, letter);
        start = rest.data;
    }
    pt_utf8_fold(out, pt_text_between(start, text.data + text.size));
}

void pt_fold_respellings(pt_buffer *out, pt_text text)
{
    size_t end = out->size;
    if (text.size)
        spell_out_accents(out, text);
    char *c = out->data;
    for (size_t at = end; at < out->size;) {
        size_t start = at;
        size_t stop = at + 1;
        while (pt_is_letter(c[start]) && stop < out->size && pt_is_letter(c[stop]))
            stop++;
        for (char previous = 0; at < stop; at++) {
            bool is_accent = (c[at] == 'e' && (previous == 'o' || previous == 'u')) ||
                             (previous == 'a' && (c[at] == 'e' || c[at] == 'a'));
            previous = c[at];
            if (!is_accent || at + 1 == stop || stop - start < SHORTEST_RESPELLED_WORD)
                c[end++] = previous;
        }
    }
    out->size = end;
}

/* What English, German and French write for the same sounds. Longer spellings come first. */
static const struct {
    const char *letters;
    char sound;
} transliterations[] = {
    {"tsch", 'h'}, {"tch", 'h'}, {"sch", 'h'}, {"ch", 'h'}, {"sh", 'h'}, {"kh", 'h'}, {"zh", 'h'},
    {"ck", 'k'},   {"ph", 'v'},  {"th", 't'},  {"ts", 's'}, {"tz", 's'}, {"ks", 'x'}, {"c", 'k'},
    {"f", 'v'},    {"w", 'v'},   {"z", 's'},   {"j", 'i'},  {"y", 'i'},
};

char pt_take_sound(pt_text *rest)
{
    char first = rest->data[0];
    for (size_t i = 0; i < PT_COUNT(transliterations); i++)
        if (transliterations[i].letters[0] == first &&
            pt_text_take(rest, transliterations[i].letters))
            return transliterations[i].sound;
    *rest = pt_text_after(*rest, 1);
    return first;
}

/* The sounds of the letters from а to я. */
static const char cyrillic_sounds[][3] = {
    "a", "b", "v", "g", "d", "e", "h", "s", "i", "i", "k", "l", "m", "n", "o",  "p",
    "r", "s", "t", "u", "v", "h", "s", "h", "h", "h", "",  "i", "",  "e", "iu", "ia",
};

static void add_sound(pt_buffer *out, size_t start, char sound)
{
    char *last = out->size > start ? &out->data[out->size - 1] : NULL;
    /* These pairs are one sound: Yevgeny is Evgeny, Youri is Yuri, and Aleksei is Alexei. */
    if (last && ((*last == 'i' && sound == 'e') || (*last == 'o' && sound == 'u'))) {
        out->size--;
        last = out->size > start ? last - 1 : NULL;
    }
    if (last && *last == 'k' && sound == 's')
        *last = 'x';
    else if (!last || *last != sound || pt_is_digit(sound))
        pt_buffer_add_char(out, sound);
}

void pt_add_phonetic_key(pt_buffer *out, pt_text word)
{
    size_t start = out->size;
    for (pt_text rest = word; rest.size;) {
        pt_text after = rest;
        uint32_t code = rest.data[0] & 0x80 ? pt_utf8_take(&after) : 0;
        if (code >= u'а' && code <= u'я') {
            for (const char *sound = cyrillic_sounds[code - u'а']; *sound; sound++)
                add_sound(out, start, *sound);
            rest = after;
        } else if (pt_text_take(&rest, "dj")) {
            pt_buffer_add_string(out, "dh"); /* as "dzh" and "dsch" give */
        } else if (pt_text_take(&rest, "cz") ||
                   (pt_text_ends(word, "ic") && rest.size == 1 && pt_text_take(&rest, "c"))) {
            add_sound(out, start, 'h');
        } else {
            add_sound(out, start, pt_take_sound(&rest));
        }
    }
}
