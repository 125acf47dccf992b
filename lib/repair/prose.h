/* What the words and lines of a damaged page look like: prose, move numbers or words for signs. */
#ifndef PT_REPAIR_PROSE_H
#define PT_REPAIR_PROSE_H

#include "rules/types.h"

#include "base/text.h"

/* A word that stands for one sign of a move, or for none. */
typedef struct pt_sign_word {
    const char *text;
    uint8_t shape;       /* 0: it says nothing that is needed */
    bool is_descriptive; /* only that notation has it */
} pt_sign_word;

/* The one that TEXT starts with, or NULL. */
const pt_sign_word *pt_sign_word_at(pt_text text, bool descriptive);

/* How many letters WORD has, if it has nothing else but punctuation at its ends; else 0. */
size_t pt_word_letters(pt_text word);

/* Whether WORD could be one of a language. A badly damaged move can look so too. */
bool pt_is_prose_word(pt_text word);

/* Whether TEXT has a letter with a digit after it, as even a damaged square may. */
bool pt_has_square(pt_text text);

/* Of a line, up to any comment or parenthesis in it. */
typedef struct pt_line_features {
    bool is_diagram;
    bool is_prose;           /* for the most part; or a diagram */
    size_t words;            /* of prose */
    bool has_lowercase_word; /* so they are not just names or a title */
    bool is_numbered;        /* it starts with a move number */
    bool is_open;            /* no full stop ends it */
} pt_line_features;

pt_line_features pt_classify_line(pt_text line);

/* The move number that WORD starts with, as in "12.", "12)", "(12)", "12" or "l2.e4"; else 0. */
unsigned pt_word_number(pt_text word);

/* The size of the comment in braces that starts at AT in TEXT, or 0 if that brace is more likely a
 * misread "f" or dagger. */
size_t pt_comment_size(pt_text text, const char *at);

/* Likewise for a variation or remark in parentheses. */
size_t pt_parenthesis_size(pt_text text, const char *at);

#endif
