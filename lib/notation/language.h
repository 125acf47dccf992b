/* The letters and signs with which a language spells moves. */
#ifndef PT_NOTATION_LANGUAGE_H
#define PT_NOTATION_LANGUAGE_H

#include "base/status.h"
#include "base/text.h"
#include "rules/types.h"

typedef struct pt_language {
    char code[8];
    char name[24];
    char letters[PT_ROLES][8]; /* UTF-8, by role */
    char check[4];             /* the signs of coordinate notation */
    char mate[4];
} pt_language;

extern const pt_language pt_english;

/* The language whose code or name is CODE. Fails with PT_ERR_USAGE. */
pt_status pt_language_find(const char *code, const pt_language **language, pt_error *error);

/* Takes the letter of a role in LANGUAGE, or a figurine, from the front of *TEXT. */
pt_role pt_take_role(const pt_language *language, pt_text *text);

/* The English capital, as in FEN, and back in either case. */
static inline char pt_role_letter(pt_role role)
{
    return " PNBRQK"[role];
}

pt_role pt_role_of_letter(char letter);

/* For messages: "knight", "White". */
const char *pt_role_name(pt_role role);
const char *pt_color_name(pt_color color);

#endif
