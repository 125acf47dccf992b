/* Statistics of match results: the Elo difference with its confidence interval, performance
 * ratings, and the sequential probability ratio test (SPRT). partie-stats(1) gives the formulas. A
 * number that the results do not determine is NaN or infinite. */
#ifndef PT_STATS_ELO_SPRT_H
#define PT_STATS_ELO_SPRT_H

#include <stddef.h>
#include <stdint.h>

enum {
    PT_PAIR_SCORES = 5
};

/* COUNTS[N] is how many units scored N half points. A unit is one game (trinomial) or a pair of
 * games (pentanomial). */
typedef struct pt_score_histogram {
    size_t games_per_unit;
    uint64_t counts[PT_PAIR_SCORES];
} pt_score_histogram;

/* The histogram of the finished games in OUTCOMES; see outcomes.h. */
pt_score_histogram pt_score_histogram_of(const uint64_t *outcomes);

/* Each error is half the width of the 95% confidence interval. */
typedef struct pt_elo_estimate {
    double elo, error;
    double normalized, normalized_error;
    double los; /* likelihood of superiority, from 0 to 1 */
} pt_elo_estimate;

pt_elo_estimate pt_elo_estimate_of(const pt_score_histogram *sample);

/* The 95% confidence interval of the score of OUTCOMES. As in the Agresti-Coull interval, two wins
 * and two losses are added, so it is reasonable even for few or one-sided results. */
void pt_score_interval(const uint64_t *outcomes, double *low, double *high);

/* The performance rating for SCORE (0 to 1) against an average rating of OPPOSITION. It differs
 * from OPPOSITION by at most 800. */
double pt_performance(double score, double opposition);

typedef enum pt_elo_model {
    PT_ELO_NORMALIZED,
    PT_ELO_LOGISTIC
} pt_elo_model;

/* A sequential test of ELO0 against ELO1. ALPHA and BETA are the risks of accepting ELO1 and ELO0
 * wrongly. */
typedef struct pt_sprt {
    double elo0, elo1, alpha, beta;
    pt_elo_model model;
} pt_sprt;

/* The log-likelihood ratio, and the bounds at which it decides. */
double pt_sprt_llr(const pt_sprt *test, const pt_score_histogram *sample);
double pt_sprt_lower(const pt_sprt *test);
double pt_sprt_upper(const pt_sprt *test);

#endif
