/* Splits a printed move into tokens: pieces, files, ranks, and signs or words such as "x", "takes"
 * and "ch". The tokens are the same however the move is spaced and punctuated. */
#ifndef PT_NOTATION_PRINTED_LEXER_H
#define PT_NOTATION_PRINTED_LEXER_H

#include "notation/words.h"

typedef enum pt_move_token_kind {
    PT_TOK_END,
    PT_TOK_PIECE, /* in descriptive notation, VALUE is the piece type */
    PT_TOK_FILE,  /* VALUE is 0 to 7, also for a rank */
    PT_TOK_RANK,
    PT_TOK_TO,
    PT_TOK_TAKES,
    PT_TOK_CHECK,
    PT_TOK_MATE,
    PT_TOK_DOUBLE,
    PT_TOK_DISCOVERED,
    PT_TOK_EN_PASSANT,
    PT_TOK_CASTLES, /* VALUE is a pt_spec_kind; PT_SPEC_MOVE if no side is named */
    PT_TOK_WING,    /* "kurze", "queenside": VALUE is a pt_spec_kind */
    PT_TOK_SIDE,    /* "on K's side" */
    PT_TOK_BECOMES,
    PT_TOK_QUEENS,
    PT_TOK_OWN, /* "to his 3d" */
    PT_TOK_AT,
    PT_TOK_SQUARE,
    PT_TOK_STEPS, /* "P. two": VALUE is the number of squares */
    PT_TOK_MOVES,
    PT_TOK_INTERPOSES,
    PT_TOK_ANYTHING
} pt_move_token_kind;

/* One spelling from data/move_words.tsv, which describes the members. */
typedef struct pt_move_word {
    const char *spelling;
    pt_move_token_kind kind;
    unsigned value;
    bool is_algebraic, is_descriptive, is_prose;
} pt_move_word;

/* The words, indexed like pt_piece_spellings, but by their first letter in lower case. */
extern const pt_move_word *const pt_move_words[128];

/* Returns the words that TEXT, which is not empty, may start with. The last has a NULL spelling. */
const pt_move_word *pt_move_words_for(pt_text text);

/* Consumes SPELLING, by the rules of that table for spaces and case. The caller must check that the
 * word ends there. */
bool pt_take_spelling(pt_text *text, const char *spelling);

typedef struct pt_move_token {
    pt_move_token_kind kind;
    unsigned value;
    pt_text text;
    const char *end; /* after any dot or closing bracket that follows it */
    pt_gap gap;      /* before it */
    bool in_brackets;
    bool leaves_open; /* the brackets are still open after it */
} pt_move_token;

enum {
    PT_MAX_MOVE_TOKENS = 20
};

/* Two PT_TOK_END follow the last token, so that a parser can look ahead without a bounds check. */
typedef struct pt_move_tokens {
    pt_move_token items[PT_MAX_MOVE_TOKENS + 2];
    size_t count;
} pt_move_tokens;

/* Tokenizes the start of TEXT. The tokens may continue into the next move. There are none if no
 * move can start with the first. */
void pt_tokenize_move(pt_text text, bool descriptive, pt_move_tokens *found);

/* The tokens from AT up to END, which a grammar consumes one by one. */
typedef struct pt_move_token_cursor {
    const pt_move_token *at, *end;
} pt_move_token_cursor;

/* Returns the next token if it is of KIND, and otherwise NULL. */
static inline const pt_move_token *pt_move_token_peek(const pt_move_token_cursor *cursor,
                                                      pt_move_token_kind kind)
{
    return cursor->at < cursor->end && cursor->at->kind == kind ? cursor->at : NULL;
}

static inline const pt_move_token *pt_move_token_take(pt_move_token_cursor *cursor,
                                                      pt_move_token_kind kind)
{
    return pt_move_token_peek(cursor, kind) ? cursor->at++ : NULL;
}

#endif
