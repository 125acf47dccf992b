/* The signs and words of which a printed move is made, however they are spaced and dotted. */
#ifndef PT_NOTATION_SIGNS_H
#define PT_NOTATION_SIGNS_H

#include "notation/words.h"

typedef enum pt_sign_kind {
    PT_SIGN_END,
    PT_SIGN_PIECE, /* descriptive: VALUE is the role */
    PT_SIGN_FILE,  /* VALUE from 0, as for a rank */
    PT_SIGN_RANK,
    PT_SIGN_TO,
    PT_SIGN_TAKES,
    PT_SIGN_CHECK,
    PT_SIGN_MATE,
    PT_SIGN_DOUBLE,
    PT_SIGN_DISCOVERED,
    PT_SIGN_EN_PASSANT,
    PT_SIGN_CASTLES, /* VALUE is a pt_clue_kind, PT_CLUE_MOVE if it names no side */
    PT_SIGN_WING,    /* "kurze": VALUE likewise */
    PT_SIGN_SIDE,    /* "on K's side" */
    PT_SIGN_BECOMES,
    PT_SIGN_QUEENS,
    PT_SIGN_OWN, /* "to his 3d" */
    PT_SIGN_AT,
    PT_SIGN_SQUARE,
    PT_SIGN_STEPS, /* "P. two": VALUE */
    PT_SIGN_MOVES,
    PT_SIGN_INTERPOSES,
    PT_SIGN_ANYTHING
} pt_sign_kind;

typedef struct pt_sign {
    pt_sign_kind kind;
    unsigned value;
    pt_text text;
    const char *end; /* past its dot and its bracket */
    pt_gap gap;      /* before it */
    bool in_brackets;
    bool leaves_open; /* those brackets */
} pt_sign;

enum {
    PT_MOST_SIGNS = 20
};

/* Two PT_SIGN_END follow the last sign. */
typedef struct pt_signs {
    pt_sign signs[PT_MOST_SIGNS + 2];
    size_t count;
} pt_signs;

/* Finds the signs that TEXT starts with. They may run on into the next move. */
void pt_signs_find(pt_text text, bool descriptive, pt_signs *found);

/* The signs from AT up to END, for a grammar to take one by one. */
typedef struct pt_sign_cursor {
    const pt_sign *at, *end;
} pt_sign_cursor;

/* The next sign if it is of KIND, or else NULL. */
static inline const pt_sign *pt_sign_peek(const pt_sign_cursor *cursor, pt_sign_kind kind)
{
    return cursor->at < cursor->end && cursor->at->kind == kind ? cursor->at : NULL;
}

static inline const pt_sign *pt_sign_take(pt_sign_cursor *cursor, pt_sign_kind kind)
{
    return pt_sign_peek(cursor, kind) ? cursor->at++ : NULL;
}

#endif
