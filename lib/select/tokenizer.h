/* Splits the text of an expression, or of a file of definitions, into tokens. */
#ifndef PT_SELECT_TOKENIZER_H
#define PT_SELECT_TOKENIZER_H

#include "base/text.h"

typedef enum pt_lexeme_kind {
    PT_LEXEME_END,
    PT_LEXEME_NUMBER,
    PT_LEXEME_STRING, /* with its quotes */
    PT_LEXEME_OPEN_QUOTE,
    PT_LEXEME_WORD,
    PT_LEXEME_SYMBOL
} pt_lexeme_kind;

typedef struct pt_lexeme {
    pt_lexeme_kind kind;
    pt_text text;
} pt_lexeme;

/* Removes the next token from *REST and returns it. White space is skipped, and so are comments,
 * which run from "#" to the end of the line. A quote that is not closed takes all the rest. */
pt_lexeme pt_lexeme_take(pt_text *rest);

/* Removes the next token only if it is SPELLING. */
bool pt_lexeme_take_if(pt_text *rest, const char *spelling);

/* 1 for an opening bracket, -1 for a closing one, and otherwise 0. */
int pt_lexeme_nesting(pt_lexeme token);

#endif
