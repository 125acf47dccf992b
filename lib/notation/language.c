#include "notation/language.h"

#include "base/buffer.h"

const pt_language pt_iccf_numeric = {"iccf",
                                     "ICCF numeric",
                                     {"", "P", "N", "B", "R", "Q", "K"},
                                     "+",
                                     "#",
                                     {{""}},
                                     {"White", "Black"},
                                     "to move"};

pt_status pt_language_find(const char *code, const pt_language **language, pt_error *error)
{
    pt_buffer codes = {0};
    for (const pt_language *const *row = pt_languages; *row; row++) {
        if (pt_text_is_caseless(pt_text_of(code), (*row)->code) ||
            pt_text_is_caseless(pt_text_of(code), (*row)->name)) {
            pt_buffer_free(&codes);
            *language = *row;
            return PT_OK;
        }
        pt_buffer_printf(&codes, " %s", (*row)->code);
    }
    pt_error_set(error, "'%s' is not a known language; the codes are%s", code,
                 pt_buffer_string(&codes));
    pt_buffer_free(&codes);
    return PT_ERR_USAGE;
}

bool pt_language_is_duplicate(const pt_language *language)
{
    for (const pt_language *const *row = pt_languages; *row && *row != language; row++)
        if (memcmp((*row)->letters, language->letters, sizeof language->letters) == 0)
            return true;
    return false;
}

/* U+2654 to U+265F are king to pawn in white, then in black. Books use either for both sides. */
static pt_role take_figurine(pt_text *text)
{
    if (text->size < 3 || !pt_text_starts(*text, "\xe2\x99"))
        return PT_NO_ROLE;
    unsigned index = (unsigned char)text->data[2] - 0x94U;
    if (index >= 12)
        return PT_NO_ROLE;
    *text = pt_text_after(*text, 3);
    if (!pt_text_take(text, "\xef\xb8\x8e")) /* variation selectors: text or emoji */
        pt_text_take(text, "\xef\xb8\x8f");
    return (pt_role)(PT_KING - index % 6);
}

static size_t match(pt_text text, const char *spelling)
{
    return text.data[0] == spelling[0] && pt_text_starts(text, spelling) ? strlen(spelling) : 0;
}

pt_role pt_take_role(const pt_language *language, pt_text *text)
{
    if (text->size == 0 || !(pt_is_upper(text->data[0]) || (text->data[0] & 0x80)))
        return PT_NO_ROLE;
    pt_role found = PT_NO_ROLE;
    size_t longest = 0;
    for (pt_role role = PT_PAWN; role <= PT_KING; role++) {
        size_t size = match(*text, language->letters[role]);
        for (size_t i = 0; i < PT_OTHER_SPELLINGS && language->others[role][i][0]; i++)
            size = PT_MAX(size, match(*text, language->others[role][i]));
        if (size > longest) {
            longest = size;
            found = role;
        }
    }
    pt_role figurine = take_figurine(text);
    if (!figurine)
        *text = pt_text_after(*text, longest);
    return figurine ? figurine : found;
}

pt_role pt_role_of_letter(char letter)
{
    for (pt_role role = PT_PAWN; role <= PT_KING; role++)
        if (pt_role_letter(role) == pt_upper(letter))
            return role;
    return PT_NO_ROLE;
}

const char *pt_role_name(pt_role role)
{
    static const char *const names[] = {"piece", "pawn",  "knight", "bishop",
                                        "rook",  "queen", "king"};
    return names[role];
}

const char *const pt_color_words[] = {"white", "black", NULL};

const char *pt_color_name(pt_color color)
{
    return color == PT_WHITE ? "White" : "Black";
}
