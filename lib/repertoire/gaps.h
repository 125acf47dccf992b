/* The gaps of a repertoire: the moves that opponents have played in its positions, and to which it
 * has no answer. pt_gaps_extract lists the moves of each game, pt_gaps_count counts them, and
 * pt_gaps_finish computes the chance of meeting each gap. */
#ifndef PT_REPERTOIRE_GAPS_H
#define PT_REPERTOIRE_GAPS_H

#include "repertoire/graph.h"

/* A move that opponents have played in a position of the repertoire. */
typedef struct pt_reply {
    const pt_repertoire_node *from;
    const pt_repertoire_node *answered; /* the position after it, or NULL if the move is a gap */
    pt_move move;
    uint64_t games;
    uint64_t last_game; /* so that a game that repeats the move counts once */
    double probability; /* from 0 to 1; NAN if no line from the start leads to FROM */
} pt_reply;

/* Get an empty one from pt_gaps_of. */
typedef struct pt_gaps {
    const pt_repertoire *repertoire;
    pt_map replies; /* of pt_reply, by node and move */
    uint64_t games; /* those in which the opponent moved in a position of the repertoire */

    /* These are set by pt_gaps_finish: the gaps, the likeliest first. */
    pt_reply **items;
    size_t count;
} pt_gaps;

static inline pt_gaps pt_gaps_of(const pt_repertoire *repertoire)
{
    return (pt_gaps){.repertoire = repertoire, .replies = PT_MAP_OF(pt_reply)};
}

/* Appends the opponent's moves in the main line of GAME. Any thread may call it. */
void pt_gaps_extract(const pt_repertoire *repertoire, const pt_game *game, pt_buffer *out);

/* Counts what pt_gaps_extract has written for one game. These two return false if memory ran
 * out. */
bool pt_gaps_count(pt_gaps *gaps, pt_text extracted);
bool pt_gaps_finish(pt_gaps *gaps);

void pt_gaps_free(pt_gaps *gaps);

#endif
