/* What results say about strength. partie-stats(1) gives the formulas. A figure that the results
 * do not determine is not finite. */
#ifndef PT_STATS_ELO_SPRT_H
#define PT_STATS_ELO_SPRT_H

#include <stddef.h>
#include <stdint.h>

enum {
    PT_PAIR_SCORES = 5
};

/* How often each score was made, in half points from 0, by units of one game or of two. */
typedef struct pt_score_histogram {
    size_t games_per_unit;
    uint64_t counts[PT_PAIR_SCORES];
} pt_score_histogram;

/* Of the finished games among the sums of outcomes.h. */
pt_score_histogram pt_score_histogram_of(const uint64_t *outcomes);

/* Errors are half the width of the 95% interval. */
typedef struct pt_elo_estimate {
    double elo, error;
    double normalized, normalized_error;
    double los; /* its likelihood, from 0 to 1 */
} pt_elo_estimate;

pt_elo_estimate pt_elo_estimate_of(const pt_score_histogram *sample);

/* The 95% interval of the score of OUTCOMES, which is sound also for few or one-sided results. */
void pt_score_interval(const uint64_t *outcomes, double *low, double *high);

/* The rating at which SCORE is expected against OPPOSITION, at most 800 away from that. */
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
