/* Counts of games by their result. Throughout the reports, "outcomes" is an array of PT_OUTCOMES
 * such counts, seen from one side: OUTCOMES[PT_WON] is the number of games that this side won. */
#ifndef PT_STATS_OUTCOMES_H
#define PT_STATS_OUTCOMES_H

#include <math.h>

#include "format/table/cell.h"
#include "rules/ending.h"

/* From White's view, the first four are the values of pt_result. The others are the irregular
 * results that an arbiter can give. Saved runs depend on this order. */
enum {
    PT_WON = PT_WHITE_WINS,
    PT_DRAWN = PT_DRAW,
    PT_LOST = PT_BLACK_WINS,
    PT_HALF_TO_ZERO,
    PT_ZERO_TO_ZERO,
    PT_ZERO_TO_HALF,
    PT_OUTCOMES
};

/* The same OUTCOME as the opponent sees it. */
static inline size_t pt_opposite_outcome(size_t outcome)
{
    static const uint8_t opposites[PT_OUTCOMES] = {PT_UNFINISHED,  PT_LOST,         PT_DRAWN,
                                                   PT_WON,         PT_ZERO_TO_HALF, PT_ZERO_TO_ZERO,
                                                   PT_HALF_TO_ZERO};
    return opposites[outcome];
}

/* White's OUTCOME as SIDE sees it. */
static inline size_t pt_outcome_for(pt_color side, size_t outcome)
{
    return side == PT_WHITE ? outcome : pt_opposite_outcome(outcome);
}

/* What the side itself got, whatever the opponent got: PT_WON, PT_DRAWN, PT_LOST or
 * PT_UNFINISHED. */
static inline size_t pt_own_outcome(size_t outcome)
{
    return outcome == PT_HALF_TO_ZERO ? PT_DRAWN : PT_MIN(outcome, PT_LOST);
}

/* The games in which the side got half a point. */
static inline uint64_t pt_draws(const uint64_t *outcomes)
{
    return outcomes[PT_DRAWN] + outcomes[PT_HALF_TO_ZERO];
}

/* The finished games in which the side got nothing. */
static inline uint64_t pt_losses(const uint64_t *outcomes)
{
    return outcomes[PT_LOST] + outcomes[PT_ZERO_TO_ZERO] + outcomes[PT_ZERO_TO_HALF];
}

static inline uint64_t pt_finished(const uint64_t *outcomes)
{
    return outcomes[PT_WON] + pt_draws(outcomes) + pt_losses(outcomes);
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

/* Adds OUTCOMES as the opponent sees them. */
static inline void pt_add_opposite_outcomes(uint64_t *to, const uint64_t *outcomes)
{
    for (size_t i = 0; i < PT_OUTCOMES; i++)
        to[pt_opposite_outcome(i)] += outcomes[i];
}

/* PART / WHOLE. If WHOLE is 0 it is NaN, which becomes a missing cell. */
static inline double pt_ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : NAN;
}

/* The side's score in the finished games, from 0 to 1. */
static inline double pt_score(const uint64_t *outcomes)
{
    return pt_ratio(2 * outcomes[PT_WON] + pt_draws(outcomes), 2 * pt_finished(outcomes));
}

static inline pt_cell pt_cell_percent(double fraction)
{
    return pt_cell_fixed(100 * fraction, 1);
}

/* Five cells: games, wins, draws, losses and score. */
#define PT_OUTCOME_CELLS(outcomes)                                                                 \
    pt_cell_count(pt_games(outcomes)), pt_cell_count((outcomes)[PT_WON]),                          \
        pt_cell_count(pt_draws(outcomes)), pt_cell_count(pt_losses(outcomes)),                     \
        pt_cell_percent(pt_score(outcomes))

/* Four cells for White's OUTCOMES: games, and how many of them ended 1-0, 1/2-1/2 and 0-1. */
#define PT_COLOR_CELLS(outcomes)                                                                   \
    pt_cell_count(pt_games(outcomes)), pt_cell_count((outcomes)[PT_WON]),                          \
        pt_cell_count((outcomes)[PT_DRAWN]), pt_cell_count((outcomes)[PT_LOST])

#endif
