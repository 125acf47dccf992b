/* The ways in which a line of printed moves can be read. A move that fits several ways keeps them
 * all, until later moves rule them out. */
#ifndef PT_NOTATION_DISAMBIGUATE_H
#define PT_NOTATION_DISAMBIGUATE_H

#include "notation/printed_move.h"

/* All zeros is ready for pt_disambiguator_start, and it can be used for one line after another. */
typedef struct pt_disambiguator {
    const pt_language *language;
    size_t plies;
    struct pt_best_path *alive, *next; /* the cheapest first */
    size_t count;
    struct pt_reading_step *steps;
    size_t step_count, step_capacity;
    unsigned dropped_cost; /* the least of the readings for which there was no room */
    bool failed;           /* memory ran out */
} pt_disambiguator;

void pt_disambiguator_start(pt_disambiguator *readings, const pt_position *start,
                            const pt_language *language);
void pt_disambiguator_free(pt_disambiguator *readings);

/* Plays PHRASE in each reading. False if it fits in none; they then stay as they were. */
bool pt_disambiguator_add(pt_disambiguator *readings, const pt_printed_move *phrase);

/* Whether another reading is as cheap as the first, or may have been. */
bool pt_disambiguator_is_tied(const pt_disambiguator *readings);

/* Of the cheapest reading. */
unsigned pt_disambiguator_cost(const pt_disambiguator *readings);
const pt_position *pt_disambiguator_position(const pt_disambiguator *readings);

/* Writes the PLIES moves of the cheapest reading, or else of the next, to MOVES. */
void pt_disambiguator_moves(const pt_disambiguator *readings, bool next, pt_move *moves);

/* Appends the moves in which two lines from START differ: "7... Qxa2 or 7... Qxe5". */
void pt_add_differing_moves(pt_buffer *out, const pt_position *start, const pt_move *first,
                            const pt_move *second, size_t plies);

#endif
