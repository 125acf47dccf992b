/* The ways in which a line of printed moves can be read. A move that fits several ways keeps them
 * all, until later moves rule them out. */
#ifndef PT_NOTATION_READINGS_H
#define PT_NOTATION_READINGS_H

#include "notation/phrase.h"

/* All zeros is ready for pt_readings_start, and it can be used for one line after another. */
typedef struct pt_readings {
    const pt_language *language;
    size_t plies;
    struct pt_reading *alive, *next; /* the cheapest first */
    size_t count;
    struct pt_reading_step *steps;
    size_t step_count, step_capacity;
    unsigned dropped_cost; /* the least of the readings for which there was no room */
    bool failed;           /* memory ran out */
} pt_readings;

void pt_readings_start(pt_readings *readings, const pt_position *start,
                       const pt_language *language);
void pt_readings_free(pt_readings *readings);

/* Plays PHRASE in each reading. False if it fits in none; they then stay as they were. */
bool pt_readings_add(pt_readings *readings, const pt_phrase *phrase);

/* Whether another reading is as cheap as the first, or may have been. */
bool pt_readings_are_tied(const pt_readings *readings);

/* Of the cheapest reading. */
unsigned pt_readings_cost(const pt_readings *readings);
const pt_position *pt_readings_position(const pt_readings *readings);

/* Writes the PLIES moves of the cheapest reading, or else of the next, to MOVES. */
void pt_readings_moves(const pt_readings *readings, bool next, pt_move *moves);

/* Appends the moves in which two lines from START differ: "7... Qxa2 or 7... Qxe5". */
void pt_add_difference(pt_buffer *out, const pt_position *start, const pt_move *first,
                       const pt_move *second, size_t plies);

#endif
