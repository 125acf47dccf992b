/* The signs and words of which a printed move is made, however they are spaced and dotted. */
#ifndef PT_NOTATION_PRINTED_LEXER_H
#define PT_NOTATION_PRINTED_LEXER_H

#include "notation/words.h"

typedef enum pt_move_token_kind {
    PT_TOK_END,
    PT_TOK_PIECE, /* descriptive: VALUE is the role */
    PT_TOK_FILE,  /* VALUE from 0, as for a rank */
    PT_TOK_RANK,
    PT_TOK_TO,
    PT_TOK_TAKES,
    PT_TOK_CHECK,
    PT_TOK_MATE,
    PT_TOK_DOUBLE,
    PT_TOK_DISCOVERED,
    PT_TOK_EN_PASSANT,
    PT_TOK_CASTLES, /* VALUE is a pt_spec_kind, PT_SPEC_MOVE if it names no side */
    PT_TOK_WING,    /* "kurze": VALUE likewise */
    PT_TOK_SIDE,    /* "on K's side" */
    PT_TOK_BECOMES,
    PT_TOK_QUEENS,
    PT_TOK_OWN, /* "to his 3d" */
    PT_TOK_AT,
    PT_TOK_SQUARE,
    PT_TOK_STEPS, /* "P. two": VALUE */
    PT_TOK_MOVES,
    PT_TOK_INTERPOSES,
    PT_TOK_ANYTHING
} pt_move_token_kind;

typedef struct pt_move_token {
    pt_move_token_kind kind;
    unsigned value;
    pt_text text;
    const char *end; /* past its dot and its bracket */
    pt_gap gap;      /* before it */
    bool in_brackets;
    bool leaves_open; /* those brackets */
} pt_move_token;

enum {
    PT_MAX_MOVE_TOKENS = 20
};

/* Two PT_TOK_END follow the last sign. */
typedef struct pt_move_tokens {
    pt_move_token items[PT_MAX_MOVE_TOKENS + 2];
    size_t count;
} pt_move_tokens;

/* Finds the signs that TEXT starts with. They may run on into the next move. */
void pt_tokenize_move(pt_text text, bool descriptive, pt_move_tokens *found);

/* The signs from AT up to END, for a grammar to take one by one. */
typedef struct pt_move_token_cursor {
    const pt_move_token *at, *end;
} pt_move_token_cursor;

/* The next sign if it is of KIND, or else NULL. */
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
