/* The statistics of a position: for each move played there, the number of games and their results.
 */
#ifndef PT_DB_TOTALS_H
#define PT_DB_TOTALS_H

#include "rules/ending.h"

/* The statistics of one move. A game counts once, for the move that it plays when it first reaches
 * the position. */
typedef struct pt_move_totals {
    pt_move move;       /* PT_NO_MOVE for the games that end there; may be PT_NULL_MOVE */
    uint32_t last_year; /* 0 if no game has a year */
    uint64_t games, white, draws, black;
    uint64_t rating_sum, rated; /* the mover's ratings, and how many games have one */
    uint64_t first_id;          /* the least id among the games */
} pt_move_totals;

/* The results of one move for the player of --player, who may be White in one game and Black in the
 * next. Unfinished games are not counted. */
typedef struct pt_side_totals {
    pt_move move;
    uint64_t finished, half_points, wins, losses;
} pt_side_totals;

/* A zeroed struct is a position that no game reaches. */
typedef struct pt_position_totals {
    pt_move_totals all;    /* the sum of the moves */
    pt_move_totals *moves; /* in no particular order */
    size_t count, capacity;

    /* The player's results are kept apart from pt_move_totals, because that must fit a cache line
     * while an index is built. */
    pt_side_totals all_sides;
    pt_side_totals *sides;
    size_t side_count, side_capacity;
} pt_position_totals;

/* Adds the counts of FROM to TO. The move of TO does not change. */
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

/* Adds MORE to the entry for its move, and to the sum. Returns false if memory ran out. */
bool pt_position_totals_add(pt_position_totals *totals, const pt_move_totals *more);

/* Counts a finished game with MOVE in which the player scored HALF_POINTS. Returns false if memory
 * ran out. */
bool pt_position_totals_add_side(pt_position_totals *totals, pt_move move, unsigned half_points);

pt_side_totals pt_position_totals_side(const pt_position_totals *totals, pt_move move);

/* Empties TOTALS and keeps its memory. */
void pt_position_totals_clear(pt_position_totals *totals);
void pt_position_totals_free(pt_position_totals *totals);

#endif
