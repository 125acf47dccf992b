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

/* Returns the size of SPELLING if TEXT, which is not empty, starts with it, and otherwise 0. */
static inline size_t match(pt_text text, const char *spelling)
{
    if (spelling[0] != text.data[0])
        return 0;
    size_t size = 1;
    while (size < text.size && spelling[size] && spelling[size] == text.data[size])
        size++;
    return spelling[size] ? 0 : size;
}

pt_role pt_take_role(const pt_language *language, pt_text *text)
{
    if (text->size == 0 || !(pt_is_upper(text->data[0]) || (text->data[0] & 0x80)))
        return PT_NO_ROLE;
    /* A longer spelling goes on with a small letter, so a capital alone needs no search. */
    bool is_alone = text->size == 1 || !(pt_is_lower(text->data[1]) || (text->data[1] & 0x80));
    for (pt_role role = PT_PAWN; is_alone && role <= PT_KING; role++) {
        if (language->letters[role][0] == text->data[0] && !language->letters[role][1]) {
            *text = pt_text_after(*text, 1);
            return role;
        }
    }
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

static pt_text take_any_spelling(pt_text *text, bool *is_pawn)
{
    pt_text start = *text;
    pt_role figurine = take_figurine(text);
    *is_pawn = figurine == PT_PAWN;
    if (figurine || !start.size)
        return pt_text_between(start.data, text->data);
    size_t longest = 0;
    const pt_piece_spelling *row = pt_piece_spellings[pt_ascii_or_zero(start.data[0])];
    for (; row && row->text[0]; row++) {
        size_t size = match(start, row->text);
        if (size > longest) {
            longest = size;
            *is_pawn = row->is_pawn;
        }
    }
    *text = pt_text_after(start, longest);
    return (pt_text){start.data, longest};
}

pt_text pt_take_any_piece(pt_text *text)
{
    bool is_pawn = false;
    return take_any_spelling(text, &is_pawn);
}

bool pt_may_spell_pawn(pt_text spelling)
{
    bool is_pawn = false;
    take_any_spelling(&spelling, &is_pawn);
    return is_pawn && !spelling.size;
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
