/* What became of the games that reach a position. */
#ifndef PT_DB_TOTALS_H
#define PT_DB_TOTALS_H

#include "rules/ending.h"

/* A game counts once, for the move that it plays on first reaching the position. */
typedef struct pt_move_totals {
    pt_move move;       /* PT_NO_MOVE for the games that end there; may be PT_NULL_MOVE */
    uint32_t last_year; /* 0 if no game has a year */
    uint64_t games, white, draws, black;
    uint64_t rating_sum, rated; /* of the side to move, in the games that give its rating */
    uint64_t first_id;          /* the least id among the games */
} pt_move_totals;

/* The finished games of a move, from the view of the side that a selection finds in each game:
 * the player of --player. */
typedef struct pt_side_totals {
    pt_move move;
    uint64_t finished, half_points, wins, losses;
} pt_side_totals;

/* All zeros is a position that no game reaches. */
typedef struct pt_position_totals {
    pt_move_totals all;    /* the sum of the moves */
    pt_move_totals *moves; /* in no particular order */
    size_t count, capacity;

    /* These are apart from pt_move_totals, which must fit a cache line while an index is built. */
    pt_side_totals all_sides;
    pt_side_totals *sides;
    size_t side_count, side_capacity;
} pt_position_totals;

/* Adds FROM to TO, whose move stays. */
static inline void pt_move_totals_add(pt_move_totals *to, const pt_move_totals *from)
{
    if (to->games == 0 || (from->games && from->first_id < to->first_id))
        to->first_id = from->first_id;
    to->last_year = PT_MAX(to->last_year, from->last_year);
    to->games += from->games;
    to->white += from->white;
    to->draws += from->draws;
    to->black += from->black;
    to->rating_sum += from->rating_sum;
    to->rated += from->rated;
}

/* Adds MORE to its move and to the sum. False if memory ran out. */
bool pt_position_totals_add(pt_position_totals *totals, const pt_move_totals *more);

/* Counts a finished game with MOVE in which the side scored HALF_POINTS. False if memory ran out.
 */
bool pt_position_totals_add_side(pt_position_totals *totals, pt_move move, unsigned half_points);

pt_side_totals pt_position_totals_side(const pt_position_totals *totals, pt_move move);

/* Empties TOTALS and keeps its memory. */
void pt_position_totals_clear(pt_position_totals *totals);
void pt_position_totals_free(pt_position_totals *totals);

#endif
