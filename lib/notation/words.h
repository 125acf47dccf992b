/* The spaces and words of printed text, which is UTF-8. */
#ifndef PT_NOTATION_WORDS_H
#define PT_NOTATION_WORDS_H

#include "notation/language.h"

typedef enum pt_gap {
    PT_GAP_NONE,
    PT_GAP_NARROW, /* one space */
    PT_GAP_WIDE,   /* as between columns */
    PT_GAP_LINE,
    PT_GAP_PARAGRAPH
} pt_gap;

/* Takes white space of any kind, and says how much it was. */
pt_gap pt_take_gap(pt_text *text);

/* Whether TEXT starts with a Latin or Cyrillic letter, and whether with a small one. */
bool pt_starts_letter(pt_text text);
bool pt_starts_lowercase(pt_text text);

/* Takes a run of letters, which may be empty. */
pt_text pt_take_letters(pt_text *text);

/* Whether WORD is in LIST, whose words are parted by spaces. The case of ASCII is ignored. */
bool pt_word_in_list(pt_text word, const char *list);

/* Takes a word for White or Black in any language, or else leaves *TEXT as it is. *LANGUAGE,
 * unless NULL, gets the code of the first language that has the word. */
bool pt_take_side(pt_text *text, pt_color *side, const char **language);

/* "Weiß" and "zieht an"; English where LANGUAGE has no words. */
pt_text pt_side_word(const pt_language *language, pt_color side);
const char *pt_turn_words(const pt_language *language);

/* Takes the longest spelling of a piece in any language; empty if there is none. */
pt_text pt_take_any_piece(pt_text *text);

/* The role that SPELLING, all of it, names in LANGUAGE, or PT_NO_ROLE. */
pt_role pt_role_spelled(const pt_language *language, pt_text spelling);

#endif
