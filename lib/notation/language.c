#include "notation/language.h"

const pt_language pt_english = {"en", "English", {"", "P", "N", "B", "R", "Q", "K"}, "+", "#"};

pt_status pt_language_find(const char *code, const pt_language **language, pt_error *error)
{
    if (strcmp(code, pt_english.code) != 0)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is no known language", code);
    *language = &pt_english;
    return PT_OK;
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

pt_role pt_take_role(const pt_language *language, pt_text *text)
{
    if (text->size == 0)
        return PT_NO_ROLE;
    /* The king goes first, as in Russian the knight's letter begins the king's. */
    for (pt_role role = PT_KING; role >= PT_PAWN; role--)
        if (text->data[0] == language->letters[role][0] &&
            pt_text_take(text, language->letters[role]))
            return role;
    return take_figurine(text);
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

const char *pt_color_name(pt_color color)
{
    return color == PT_WHITE ? "White" : "Black";
}
