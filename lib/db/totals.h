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

/* All zeros is a position that no game reaches. */
typedef struct pt_position_totals {
    pt_move_totals all;    /* the sum of the moves */
    pt_move_totals *moves; /* in no particular order */
    size_t count, capacity;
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

/* Empties TOTALS and keeps its memory. */
void pt_position_totals_clear(pt_position_totals *totals);
void pt_position_totals_free(pt_position_totals *totals);

#endif
