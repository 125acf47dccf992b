#include "notation/words.h"

#include "base/utf8.h"

static uint32_t first_character(pt_text text)
{
    return text.size ? pt_utf8_take(&text) : 0;
}

pt_gap pt_take_gap(pt_text *text)
{
    size_t width = 0;
    size_t feeds = 0;
    size_t returns = 0;
    for (pt_text rest = *text; rest.size; *text = rest) {
        uint32_t code = pt_utf8_take(&rest);
        feeds += code == '\n';
        returns += code == '\r';
        if (code <= ' ' || code == 0xa0 || code == 0x202f || (code >= 0x2000 && code <= 0x200a))
            width += code == '\t' || code == 0x2003 ? 2 : 1;
        else if (code != 0xfeff && code != 0xad && code != 0x200b)
            break;
    }
    size_t lines = feeds ? feeds : returns;
    if (lines)
        return lines > 1 ? PT_GAP_PARAGRAPH : PT_GAP_LINE;
    return (pt_gap)PT_MIN(width, PT_GAP_WIDE);
}

bool pt_starts_letter(pt_text text)
{
    uint32_t code = first_character(text);
    if (code < 0x80)
        return pt_is_letter((char)code);
    return (code >= 0xc0 && code < 0x250 && code != 0xd7 && code != 0xf7) ||
           (code >= 0x400 && code < 0x500);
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
    while (pt_starts_letter(*text))
        pt_utf8_take(text);
    return pt_text_between(start, text->data);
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
    for (const char *at = list; *at && word.size;) {
        const char *end = strchrnul(at, ' ');
        if (pt_same_word(word, pt_text_between(at, end)))
            return true;
        at = end + (*end == ' ');
    }
    return false;
}

bool pt_take_side(pt_text *text, pt_color *side, const pt_language **language)
{
    pt_text rest = *text;
    pt_text word = pt_take_letters(&rest);
    for (size_t i = 0; word.size > 2 && pt_languages[i / 2]; i++) {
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

pt_text pt_take_any_piece(pt_text *text)
{
    pt_text start = *text;
    for (const pt_language *const *row = pt_languages; *row; row++) {
        pt_text rest = start;
        if (pt_take_role(*row, &rest) && rest.size < text->size)
            *text = rest;
    }
    return pt_text_between(start.data, text->data);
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
