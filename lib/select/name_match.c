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

bool pt_name_spells_out(pt_text wanted, pt_text name)
{
    pt_text surname = PT_TEXT("");
    pt_text_split(&name, ',', &surname);
    for (pt_text words; pt_text_split(&wanted, ',', &words);)
        for (pt_text word; pt_text_split(&words, ' ', &word);)
            if (!has_word(surname, word, pt_text_has_prefix) &&
                !has_word(name, word, pt_text_has_prefix))
                return false;
    return true;
}
