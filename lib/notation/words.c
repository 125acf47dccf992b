#include "notation/words.h"

#include "base/utf8.h"

enum {
    LONGEST_LISTED_WORD = 40 /* bytes */
};

/* Decodes the character at *AT, which is before END, and moves *AT past it. */
static inline uint32_t next_character(const char **at, const char *end)
{
    if (!(**at & 0x80))
        return (uint32_t) * (*at)++;
    pt_text rest = pt_text_between(*at, end);
    uint32_t code = pt_utf8_take(&rest);
    *at = rest.data;
    return code;
}

static uint32_t first_character(pt_text text)
{
    return text.size ? next_character(&text.data, text.data + text.size) : 0;
}

pt_gap pt_take_white_space(pt_text *text)
{
    const char *at = text->data;
    const char *end = at + text->size;
    while (at < end && *at == ' ')
        at++;
    size_t width = (size_t)(at - text->data);
    size_t feeds = 0;
    size_t returns = 0;
    for (const char *next = at; at < end && pt_may_start_gap(*at); at = next) {
        uint32_t code = next_character(&next, end);
        feeds += code == '\n';
        returns += code == '\r';
        if (code <= ' ' || code == 0xa0 || code == 0x202f || (code >= 0x2000 && code <= 0x200a))
            width += code == '\t' || code == 0x2003 ? 2 : 1;
        else if (code != 0xfeff && code != 0xad && code != 0x200b)
            break;
    }
    *text = pt_text_between(at, end);
    size_t lines = feeds ? feeds : returns;
    if (lines)
        return lines > 1 ? PT_GAP_PARAGRAPH : PT_GAP_LINE;
    return (pt_gap)PT_MIN(width, PT_GAP_WIDE);
}

static inline bool is_letter_code(uint32_t code)
{
    if (code < 0x80)
        return pt_is_letter((char)code);
    return (code >= 0xc0 && code < 0x250 && code != 0xd7 && code != 0xf7) ||
           (code >= 0x400 && code < 0x500);
}

bool pt_starts_letter(pt_text text)
{
    return is_letter_code(first_character(text));
}

bool pt_starts_lowercase(pt_text text)
{
    uint32_t code = first_character(text);
    return (code >= 'a' && code <= 'z') || (code >= 0xdf && code <= 0xff && code != 0xf7) ||
           (code >= 0x430 && code < 0x460);
}

pt_text pt_take_letters(pt_text *text)
{
    const char *start = text->data;
    const char *at = start;
    if (!text->size)
        return *text;
    const char *end = start + text->size;
    for (const char *next = at; at < end && is_letter_code(next_character(&next, end));)
        at = next;
    *text = pt_text_between(at, end);
    return pt_text_between(start, at);
}

pt_text pt_take_digits(pt_text *text)
{
    const char *start = text->data;
    while (text->size && pt_is_digit(text->data[0]))
        *text = pt_text_after(*text, 1);
    return pt_text_between(start, text->data);
}

bool pt_word_in_list(pt_text word, const char *list)
{
    /* The search is for the word without its first letter, which may be a capital in LIST. */
    char tail[LONGEST_LISTED_WORD];
    if (!word.size || word.size > sizeof tail)
        return false;
    for (size_t i = 1; i < word.size; i++) {
        if (pt_is_space(word.data[i]))
            return false;
        tail[i - 1] = pt_lower(word.data[i]);
    }
    tail[word.size - 1] = '\0';
    for (const char *at = list; *at && (at = strstr(at + 1, tail));) {
        bool is_whole = (at == list + 1 || at[-2] == ' ') && pt_is_space(at[word.size - 1]);
        if (is_whole && pt_lower(at[-1]) == pt_lower(word.data[0]))
            return true;
    }
    return false;
}

bool pt_take_side(pt_text *text, pt_color *side, const pt_language **language)
{
    pt_text rest = *text;
    pt_text word = pt_take_letters(&rest);
    if (word.size <= 2 || !pt_word_in_list(word, pt_side_words))
        return false;
    for (size_t i = 0; pt_languages[i / 2]; i++) {
        if (!pt_word_in_list(word, pt_languages[i / 2]->sides[i % 2]))
            continue;
        *side = (pt_color)(i % 2);
        if (language)
            *language = pt_languages[i / 2];
        *text = rest;
        return true;
    }
    return false;
}

pt_role pt_role_spelled(const pt_language *language, pt_text spelling)
{
    pt_role role = pt_take_role(language, &spelling);
    return spelling.size ? PT_NO_ROLE : role;
}

bool pt_has_script_of(const pt_language *language, pt_text text)
{
    char lead = language->letters[PT_KING][0];
    return !(lead & 0x80) || memchr(text.data, lead, text.size);
}
