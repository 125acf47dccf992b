/* Reading a move has two steps. First its text is parsed into a pt_move_spec, without a position.
 * Then the spec is resolved to the legal move that fits it. */
#ifndef PT_NOTATION_MOVE_SPEC_H
#define PT_NOTATION_MOVE_SPEC_H

#include "base/buffer.h"
#include "base/status.h"
#include "notation/language.h"
#include "rules/moves.h"

typedef enum pt_spec_kind {
    PT_SPEC_MOVE,
    PT_SPEC_CASTLE_SHORT,
    PT_SPEC_CASTLE_LONG,
    PT_SPEC_NULL
} pt_spec_kind;

/* What the text of a move says. Every notation is parsed into this. */
typedef struct pt_move_spec {
    pt_spec_kind kind;
    pt_bitboard from; /* FROM and TO are the squares that the text allows */
    pt_bitboard to;
    pt_role role;      /* PT_NO_ROLE if any piece may be meant */
    pt_role victim;    /* PT_NO_ROLE if the text does not name it */
    pt_role promotion; /* likewise */
    bool drop;         /* as in "N@f3"; FROM is then empty */

    /* These signs never decide between moves. If one is false, the caller reports a warning. */
    bool capture;
    bool check;
    bool mate;
    bool odd_case; /* as in "nf3" or "E4" */
} pt_move_spec;

/* Parses a move in SAN, coordinate or UCI notation from the front of *TEXT, with its signs for
 * capture, en passant and check. On failure *TEXT stays as it was. */
bool pt_move_spec_take(const pt_language *language, pt_text *text, pt_move_spec *spec);

/* Takes a hyphen or any kind of dash. */
bool pt_take_dash(pt_text *text);

/* Takes the signs for en passant, check and mate. Callers use it for signs that are separated from
 * their move by a space. */
bool pt_take_move_signs(pt_text *text, pt_move_spec *spec);

/* Lists the legal moves that fit SPEC. If SPEC names no promotion, all promotions fit. */
void pt_move_spec_matches(const pt_position *pos, const pt_move_spec *spec, pt_move_list *list);

/* Finds the one legal move that SPEC names. Fails with PT_ERR_ILLEGAL or PT_ERR_AMBIGUOUS, leaving
 * *MOVE as it was. */
pt_status pt_move_spec_resolve(const pt_position *pos, const pt_move_spec *spec, pt_move *move);

/* Parses and resolves TEXT, which must be one move and nothing else. Fails with PT_ERR_SYNTAX, or
 * as pt_move_spec_resolve does. */
pt_status pt_move_parse(const pt_position *pos, const pt_language *language, pt_text text,
                        pt_move *move);

/* Appends the reason why pt_move_spec_resolve fails, as part of a message, and the moves that may
 * have been meant. */
void pt_move_spec_explain(const pt_position *pos, const pt_move_spec *spec,
                          const pt_language *language, pt_buffer *out);

#endif
