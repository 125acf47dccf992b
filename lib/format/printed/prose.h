/* Heuristics that tell prose from moves in damaged text: for words, for lines, and for brackets
 * that may be misread characters. */
#ifndef PT_FORMAT_PRINTED_PROSE_H
#define PT_FORMAT_PRINTED_PROSE_H

#include "notation/printed_lexer.h"

/* Consumes a word that is part of a move, such as "takes" or "(ch.)". Returns its row of the table
 * of words, or NULL with *TEXT unchanged. */
const pt_move_word *pt_take_sign_word(pt_text *text, bool descriptive);

/* Whether such a word can end before REST. Descriptive notation often joins "sq" or "ch" to it. */
static inline bool pt_ends_sign_word(pt_text rest, bool descriptive)
{
    return !pt_starts_lowercase(rest) ||
           (descriptive && (pt_text_starts(rest, "sq") || pt_text_starts(rest, "ch")));
}

/* Returns the number of letters in WORD, or 0 if it has anything else but punctuation at its
 * ends. */
size_t pt_word_letters(pt_text word);

/* Whether WORD looks like a word of prose. A badly damaged move can look like one too. */
bool pt_is_prose_word(pt_text word);

/* Whether TEXT has a letter followed by a digit, as even a damaged square usually does. */
bool pt_has_square(pt_text text);

/* The features of a line, up to the first comment or parenthesis in it. */
typedef struct pt_line_features {
    bool is_diagram;
    bool is_prose;           /* it is mostly prose, or a diagram */
    size_t words;            /* the number of prose words */
    bool has_lowercase_word; /* so the words are not only names or a title */
    bool is_numbered;        /* it starts with a move number */
    bool is_open;            /* its last sentence is not finished */
} pt_line_features;

pt_line_features pt_classify_line(pt_text line);

/* Returns the move number at the start of WORD, as in "12.", "12)", "(12)", "12" or "l2.e4", or
 * 0. */
unsigned pt_word_number(pt_text word);

/* Returns the size of the brace comment that starts at AT in TEXT. Returns 0 if the brace is more
 * likely a misread "f" or "†". */
size_t pt_comment_size(pt_text text, const char *at);

/* The same for a variation or a remark in parentheses. */
size_t pt_parenthesis_size(pt_text text, const char *at);

#endif
