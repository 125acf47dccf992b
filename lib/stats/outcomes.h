/* Games counted by their result: four sums, indexed by pt_result. */
#ifndef PT_STATS_OUTCOMES_H
#define PT_STATS_OUTCOMES_H

#include "format/table/cell.h"
#include "rules/ending.h"

/* From one side's view, that side takes White's place. */
enum {
    PT_WON = PT_WHITE_WINS,
    PT_DRAWN = PT_DRAW,
    PT_LOST = PT_BLACK_WINS,
    PT_OUTCOMES
};

static inline size_t pt_outcome_for(pt_color side, pt_result result)
{
    return side == PT_WHITE || result == PT_UNFINISHED ? result : PT_WON + PT_LOST - result;
}

static inline uint64_t pt_finished(const uint64_t *outcomes)
{
    return outcomes[PT_WON] + outcomes[PT_DRAWN] + outcomes[PT_LOST];
}

static inline uint64_t pt_games(const uint64_t *outcomes)
{
    return pt_finished(outcomes) + outcomes[PT_UNFINISHED];
}

static inline void pt_add_outcomes(uint64_t *to, const uint64_t *outcomes)
{
    for (size_t i = 0; i < PT_OUTCOMES; i++)
        to[i] += outcomes[i];
}

/* NAN, which makes a missing cell, if WHOLE is 0. */
static inline double pt_ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : NAN;
}

/* From 0 to 1, of the finished games. */
static inline double pt_score(const uint64_t *outcomes)
{
    return pt_ratio(2 * outcomes[PT_WON] + outcomes[PT_DRAWN], 2 * pt_finished(outcomes));
}

static inline pt_cell pt_cell_percent(double fraction)
{
    return pt_cell_fixed(100 * fraction, 1);
}

/* Five cells: games, wins, draws, losses and score. */
#define PT_OUTCOME_CELLS(outcomes)                                                                 \
    pt_cell_count(pt_games(outcomes)), pt_cell_count((outcomes)[PT_WON]),                          \
        pt_cell_count((outcomes)[PT_DRAWN]), pt_cell_count((outcomes)[PT_LOST]),                   \
        pt_cell_percent(pt_score(outcomes))

#endif
