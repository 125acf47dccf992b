/* Tells the first moves of a printed game from moves that a note or a preface quotes. */
#ifndef PT_FORMAT_PRINTED_GAME_START_H
#define PT_FORMAT_PRINTED_GAME_START_H

#include "format/printed/sequences.h"

/* What comes before a sequence of moves. */
typedef struct pt_start_context {
    bool is_open;                /* a game has started */
    bool is_problem;             /* that game is a problem with a piece list */
    bool is_closed;              /* that game has ended with words such as "Drawn." */
    bool has_title, has_players; /* since its last moves */
    bool has_caption;            /* the line above is too short to be a wrapped one */
} pt_start_context;

/* Whether SEQ, which FINDER has just found, starts a game. */
bool pt_starts_game(const pt_start_context *before, const pt_sequence_finder *finder,
                    const pt_sequence *seq);

/* A damaged game may start at this move, if the numbers before it are unreadable. */
#define PT_LATEST_START 3

/* The same in damaged text, where a game starts when the move numbers go back. The open game has
 * reached move REACHED. AHEAD is a copy of the finder, and is left at the last place looked at. */
bool pt_starts_damaged_game(unsigned reached, pt_sequence_finder *ahead, const pt_sequence *seq);

#endif
