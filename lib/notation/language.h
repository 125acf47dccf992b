/* The piece letters of each language, and the English names of pieces and colours. */
#ifndef PT_NOTATION_LANGUAGE_H
#define PT_NOTATION_LANGUAGE_H

#include "base/status.h"
#include "base/text.h"
#include "rules/types.h"

#define PT_OTHER_SPELLINGS 5

typedef struct pt_language {
    char code[12];
    char name[24];
    char letters[PT_ROLES][8]; /* UTF-8, by role */
    char check[4];             /* CHECK and MATE are the signs for coordinate notation */
    char mate[4];
    char others[PT_ROLES][PT_OTHER_SPELLINGS][12]; /* "Kt", "Thurm": read, but never written */
    const char
        *sides[2]; /* the words for White and Black, separated by spaces; the first is written */
    const char *to_move; /* what follows that word in a piece list, such as "zieht an" */
} pt_language;

/* The rows of data/languages.tsv, with English first and NULL at the end. */
extern const pt_language *const pt_languages[];
extern const pt_language pt_english, pt_figurines;

/* The words for White and Black of all languages, separated by spaces. */
extern const char pt_side_words[];

typedef struct pt_piece_spelling {
    char text[12];
    bool is_pawn; /* in at least one language */
} pt_piece_spelling;

/* The spellings of all languages, indexed by their first letter, or by 0 if that is not ASCII. An
 * entry is NULL, or a list that ends with an empty text. */
extern const pt_piece_spelling *const pt_piece_spellings[128];

static inline size_t pt_ascii_or_zero(char c)
{
    return c & 0x80 ? 0 : (size_t)c;
}

/* A pseudo-language that is not in pt_languages. With it, pt_move_spec_take reads only ICCF's
 * numeric moves. */
extern const pt_language pt_iccf_numeric;

/* Finds the language whose code or name is CODE, in any letter case. Fails with PT_ERR_USAGE. */
pt_status pt_language_find(const char *code, const pt_language **language, pt_error *error);

/* Whether an earlier row of the table has the same letters, as German has for Danish. */
bool pt_language_is_duplicate(const pt_language *language);

/* Takes a piece letter of LANGUAGE, or a figurine, from the front of *TEXT. The longest spelling
 * wins. Returns PT_NO_ROLE if there is none. */
pt_role pt_take_role(const pt_language *language, pt_text *text);

/* Takes the longest spelling of a piece in any language; empty if there is none. */
pt_text pt_take_any_piece(pt_text *text);

/* Whether all of SPELLING names a pawn in some language. */
bool pt_may_spell_pawn(pt_text spelling);

/* These convert between a role and its English letter, as in FEN. The letter may be in either
 * case. */
static inline char pt_role_letter(pt_role role)
{
    return " PNBRQK"[role];
}

pt_role pt_role_of_letter(char letter);

/* The names for messages, such as "knight" and "White". */
const char *pt_role_name(pt_role role);
const char *pt_color_name(pt_color color);

/* The values of fields and options: "white", "black", and then NULL. */
extern const char *const pt_color_words[];

#endif
