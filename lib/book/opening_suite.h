/* An opening suite: the different positions that games reach after some plies, from which engines
 * start the games of a match. */
#ifndef PT_BOOK_OPENING_SUITE_H
#define PT_BOOK_OPENING_SUITE_H

#include "game/game.h"

typedef struct pt_suite_options {
    uint64_t plies;
    uint64_t min_games;
    bool shuffled; /* if false, the most played comes first, and ties are in input order */
    uint64_t seed;
} pt_suite_options;

/* Call pt_suite_add for all games first, and then pt_suite_next. */
typedef struct pt_suite pt_suite;

/* OPTIONS is borrowed. What does not fit MEMORY goes to TMPDIR. */
pt_status pt_suite_new(const pt_suite_options *options, size_t memory, pt_suite **suite,
                       pt_error *error);

/* Appends the opening of GAME, for pt_suite_add. A game has none if it was decided in fewer plies,
 * if its position is mate or another end of the game, or if it has a null move. */
void pt_suite_extract_opening(const pt_suite_options *options, const pt_game *game, pt_buffer *out);

pt_status pt_suite_add(pt_suite *suite, pt_text opening, pt_error *error);

/* Makes GAME the next opening, in the move order of the first game that reached its position;
 * PT_END after the last. */
pt_status pt_suite_next(pt_suite *suite, pt_game *game, pt_error *error);

/* SUITE may be NULL. */
void pt_suite_free(pt_suite *suite);

#endif
