/* Making a Polyglot book, in three steps: pt_book_extract_moves lists the moves of each game,
 * pt_move_counts counts them, and pt_book_write turns the counts into weighted entries. */
#ifndef PT_BOOK_MAKE_H
#define PT_BOOK_MAKE_H

#include "book/move_counts.h"
#include "game/walk.h"
#include "io/sink.h"

typedef enum pt_weighting {
    PT_WEIGHT_SCORE,
    PT_WEIGHT_GAMES,
    PT_WEIGHT_UNIFORM
} pt_weighting;

typedef struct pt_book_options {
    uint64_t max_plies; /* from each game's own start */
    uint64_t min_games;
    double min_share;      /* of the moves played in the position, from 0 to 1 */
    double min_score;      /* of the mover in the finished games, from 0 to 1 */
    bool without_color[2]; /* leaves out the moves of that side */
    bool side_lines;
    pt_weighting weighting;
} pt_book_options;

/* Makes the counter that OPTIONS need. */
pt_status pt_book_counts_new(const pt_book_options *options, size_t memory,
                             pt_move_counts **counter, pt_error *error);

/* Appends the moves of GAME, for pt_move_counts_add. WALK is scratch space. */
void pt_book_extract_moves(const pt_book_options *options, pt_game *game, pt_walk *walk,
                           pt_buffer *out);

/* Writes the book, with the highest weight first in each position. Adds its size to *ENTRIES. */
pt_status pt_book_write(const pt_book_options *options, pt_move_counts *counter, pt_sink *sink,
                        uint64_t *entries, pt_error *error);

#endif
