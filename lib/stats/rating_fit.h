/* Finds the ratings under which the results of a pool are most likely, and how certain they are.
 * The model is Bradley and Terry's, with a draw as half a win. partie-stats(1) has the formulas. */
#ifndef PT_STATS_RATING_FIT_H
#define PT_STATS_RATING_FIT_H

#include "base/status.h"
#include "stats/rating_pool.h"

/* Stands for the average rating of the pool, in place of a player. */
#define PT_POOL_MEAN SIZE_MAX

typedef struct pt_rating_fit {
    size_t players;
    double *ratings; /* in Elo, with the average 0 */
    double white_advantage;

    /* These are for pt_rating_deviation. One of the two arrays is NULL. */
    double dispersion;
    double *factors;   /* a row for each player, and one for the mean */
    double *variances; /* one for each player */
} pt_rating_fit;

/* All players of POOL, who must be at least two, must be in one comparable set. If WHITE_ADVANTAGE
 * is NAN, it is estimated too. Free FIT even after a failure. */
pt_status pt_rating_fit_pool(const pt_rating_pool *pool, double white_advantage, pt_rating_fit *fit,
                             pt_error *error);

/* The standard error, in Elo, of the difference between the ratings of PLAYER and OTHER. OTHER may
 * be PT_POOL_MEAN. */
double pt_rating_deviation(const pt_rating_fit *fit, size_t player, size_t other);

void pt_rating_fit_free(pt_rating_fit *fit);

#endif
