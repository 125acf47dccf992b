/* What the text of a move says, and the legal moves that fit it. */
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

/* Every notation is read into this, with no position at hand. */
typedef struct pt_move_spec {
    pt_spec_kind kind;
    pt_bitboard from; /* the squares that the text allows */
    pt_bitboard to;
    pt_role role;      /* PT_NO_ROLE: any */
    pt_role victim;    /* PT_NO_ROLE: not named */
    pt_role promotion; /* PT_NO_ROLE: not named */

    /* Signs do not choose among moves: a false one is a doubt for the caller to report. */
    bool capture;
    bool check;
    bool mate;
    bool odd_case; /* as in "nf3" or "E4" */
} pt_move_spec;

/* Reads a move in SAN, coordinate or UCI notation from the front of *TEXT, with its signs of
 * capture, en passant and check. On failure *TEXT stays as it was. */
bool pt_move_spec_take(const pt_language *language, pt_text *text, pt_move_spec *spec);

/* Takes a hyphen or any kind of dash. */
bool pt_take_dash(pt_text *text);

/* Takes signs of en passant, check and mate, which may also stand apart from their move. */
bool pt_take_move_signs(pt_text *text, pt_move_spec *spec);

/* Lists the legal moves that fit CLUE. Where it names no promotion, all of them fit. */
void pt_move_spec_matches(const pt_position *pos, const pt_move_spec *spec, pt_move_list *list);

/* Finds the one legal move that CLUE names.
 * Fails with PT_ERR_ILLEGAL or PT_ERR_AMBIGUOUS, leaving *MOVE as it was. */
pt_status pt_move_spec_resolve(const pt_position *pos, const pt_move_spec *spec, pt_move *move);

/* As pt_move_spec_resolve, for TEXT that is one move and nothing else; or PT_ERR_SYNTAX. */
pt_status pt_move_parse(const pt_position *pos, const pt_language *language, pt_text text,
                        pt_move *move);

/* Appends why pt_move_spec_resolve fails, as a clause for a message, and what may have been meant.
 */
void pt_move_spec_explain(const pt_position *pos, const pt_move_spec *spec,
                          const pt_language *language, pt_buffer *out);

#endif
