/* Resolves ambiguous printed moves, such as "PxP", with a beam search. When a move matches several
 * legal moves, each one starts its own line. Later moves remove the lines in which they are
 * illegal, and the line with the lowest cost wins. */
#ifndef PT_NOTATION_DISAMBIGUATE_H
#define PT_NOTATION_DISAMBIGUATE_H

#include "notation/printed_move.h"

/* A zeroed struct is ready for pt_disambiguator_start. It can be reused. */
typedef struct pt_disambiguator {
    const pt_language *language;
    size_t plies;
    struct pt_beam_line *alive, *next; /* the current and the next beam, sorted by cost */
    size_t count;
    struct pt_beam_step *steps;
    size_t step_count, step_capacity;
    unsigned dropped_cost; /* the lowest cost of a line that did not fit in the beam */
    bool failed;           /* memory ran out */
} pt_disambiguator;

void pt_disambiguator_start(pt_disambiguator *beam, const pt_position *start,
                            const pt_language *language);
void pt_disambiguator_free(pt_disambiguator *beam);

/* Plays PRINTED in each line. Returns false, and changes nothing, if it is illegal in all of
 * them. */
bool pt_disambiguator_add(pt_disambiguator *beam, const pt_printed_move *printed);

/* Whether a second line costs the same as the best one, or a dropped line might have. */
bool pt_disambiguator_is_tied(const pt_disambiguator *beam);

/* The cost and the last position of the best line. */
unsigned pt_disambiguator_cost(const pt_disambiguator *beam);
const pt_position *pt_disambiguator_position(const pt_disambiguator *beam);

/* Writes the moves of the best line to MOVES, or with NEXT those of the second best if there is
 * one. */
void pt_disambiguator_moves(const pt_disambiguator *beam, bool next, pt_move *moves);

/* Appends the moves in which two lines from START differ, such as "7... Qxa2, or 7... Qxe5". */
void pt_add_differing_moves(pt_buffer *out, const pt_position *start, const pt_move *first,
                            const pt_move *second, size_t plies);

#endif
