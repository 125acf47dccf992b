/* Helpers for the white space and words of printed text, which is UTF-8. They include the words for
 * White, Black and the pieces in every language. */
#ifndef PT_NOTATION_WORDS_H
#define PT_NOTATION_WORDS_H

#include "notation/language.h"

/* The size of a stretch of white space. */
typedef enum pt_gap {
    PT_GAP_NONE,
    PT_GAP_NARROW, /* one space */
    PT_GAP_WIDE,   /* two or more spaces, as between columns */
    PT_GAP_LINE,
    PT_GAP_PARAGRAPH
} pt_gap;

/* Whether C can be the first byte of white space or of an invisible character. */
static inline bool pt_may_start_gap(char c)
{
    return pt_is_space(c) || c == '\xc2' || c == '\xe2' || c == '\xef';
}

/* The rest of pt_take_gap, for a TEXT that is not empty. */
pt_gap pt_take_white_space(pt_text *text);

/* Consumes white space of any kind, and returns its size. */
static inline pt_gap pt_take_gap(pt_text *text)
{
    return text->size && pt_may_start_gap(text->data[0]) ? pt_take_white_space(text) : PT_GAP_NONE;
}

/* Whether TEXT starts with a Latin or Cyrillic letter, and whether with a lowercase one. */
bool pt_starts_letter(pt_text text);
bool pt_starts_lowercase(pt_text text);

static inline bool pt_starts_alphanumeric(pt_text text)
{
    return text.size && (pt_is_digit(text.data[0]) || pt_starts_letter(text));
}

/* Takes a run of letters, which may be empty. */
pt_text pt_take_letters(pt_text *text);

/* Takes a run of digits, which may be empty. */
pt_text pt_take_digits(pt_text *text);

/* Whether A and B are equal but for the case of ASCII letters. */
static inline bool pt_same_word(pt_text a, pt_text b)
{
    size_t same = 0;
    while (a.size == b.size && same < a.size && pt_lower(a.data[same]) == pt_lower(b.data[same]))
        same++;
    return same == a.size && same == b.size;
}

/* Whether WORD is in LIST, whose words are separated by spaces. The case of ASCII letters is
 * ignored, but in LIST only the first letter of a word may be a capital. */
bool pt_word_in_list(pt_text word, const char *list);

/* Consumes a word for White or Black in any language, or leaves *TEXT unchanged. If LANGUAGE is not
 * NULL, it gets the first language that has the word. */
bool pt_take_side(pt_text *text, pt_color *side, const pt_language **language);

/* Returns the piece type that all of SPELLING names in LANGUAGE, or PT_NO_ROLE. */
pt_role pt_role_spelled(const pt_language *language, pt_text spelling);

/* Whether TEXT has letters of the script of LANGUAGE. Without any Cyrillic, "Kf3" is not a Russian
 * knight's move. */
bool pt_has_script_of(const pt_language *language, pt_text text);

/* One foreign piece letter may be a typing error in an English game. This many are not. */
#define PT_MIN_FOREIGN_LETTERS 2

/* Ends the message about a move that another language would read. It takes that language's code. */
#define PT_LANGUAGE_HINT "; --lang %s would read the moves"

#endif
