#include "stats/elo_sprt.h"

#include "stats/outcomes.h"

/* The normal distribution's 97.5th percentile. */
#define Z_95 1.959963984540054

/* Normalized Elo for one standard deviation of a game's score. */
#define NORMALIZED_SCALE (800 / M_LN10)

/* A probability distribution over SIZE scores that are evenly spaced from 0 to 1. */
typedef struct distribution {
    size_t size;
    double chances[PT_PAIR_SCORES];
    double units;
} distribution;

static double score_at(const distribution *d, size_t index)
{
    return (double)index / (double)(d->size - 1);
}

/* A score that never occurred counts FLOOR times. */
static distribution distribution_of(const pt_score_histogram *sample, double floor)
{
    distribution d = {.size = sample->games_per_unit == 2 ? PT_PAIR_SCORES : 3};
    for (size_t i = 0; i < d.size; i++)
        d.units += d.chances[i] = fmax((double)sample->counts[i], floor);
    for (size_t i = 0; i < d.size; i++)
        d.chances[i] = d.units > 0 ? d.chances[i] / d.units : NAN;
    return d;
}

static double mean_of(const distribution *d)
{
    double mean = 0;
    for (size_t i = 0; i < d->size; i++)
        mean += d->chances[i] * score_at(d, i);
    return mean;
}

static double deviation_of(const distribution *d)
{
    double mean = mean_of(d);
    double variance = 0;
    for (size_t i = 0; i < d->size; i++)
        variance += d->chances[i] * pow(score_at(d, i) - mean, 2);
    return sqrt(variance);
}

static double quotient(double dividend, double divisor)
{
    return divisor > 0 ? dividend / divisor : NAN;
}

static double elo_of(double score)
{
    return 400 * (log10(score) - log10(1 - score));
}

pt_score_histogram pt_score_histogram_of(const uint64_t *outcomes)
{
    return (pt_score_histogram){1, {pt_losses(outcomes), pt_draws(outcomes), outcomes[PT_WON]}};
}

pt_elo_estimate pt_elo_estimate_of(const pt_score_histogram *sample)
{
    distribution d = distribution_of(sample, 0);
    double score = mean_of(&d);
    double deviation = deviation_of(&d);
    double standard_error = quotient(deviation, sqrt(d.units));
    /* Results that are all alike say nothing about how much they vary. */
    double margin = standard_error > 0 ? Z_95 * standard_error : NAN;
    double scale = quotient(NORMALIZED_SCALE, deviation * sqrt((double)sample->games_per_unit));
    return (pt_elo_estimate){
        .elo = elo_of(score),
        .error = (elo_of(score + margin) - elo_of(score - margin)) / 2,
        .normalized = (score - 0.5) * scale,
        .normalized_error = margin * scale,
        .los = erfc(quotient(0.5 - score, M_SQRT2 * standard_error)) / 2,
    };
}

void pt_score_interval(const uint64_t *outcomes, double *low, double *high)
{
    *low = *high = NAN;
    if (!pt_finished(outcomes))
        return;
    pt_score_histogram sample = pt_score_histogram_of(outcomes);
    sample.counts[0] += 2;
    sample.counts[2] += 2;
    distribution d = distribution_of(&sample, 0);
    double margin = Z_95 * deviation_of(&d) / sqrt(d.units);
    *low = fmax(mean_of(&d) - margin, 0);
    *high = fmin(mean_of(&d) + margin, 1);
}

double pt_performance(double score, double opposition)
{
    return isnan(score) ? NAN : opposition + fmin(fmax(elo_of(score), -800), 800);
}

/* The maximum-likelihood distribution for the observations SEEN, under the constraint that VALUES
 * have mean 0. By Lagrange multipliers, its probabilities are seen[i] / (1 + slope * values[i]).
 * The mean falls as the slope rises, so bisection finds the slope. */
static distribution fit_zero_mean(const distribution *seen, const double *values)
{
    double least = 0;
    double greatest = 0;
    for (size_t i = 0; i < seen->size; i++) {
        least = fmin(least, values[i]);
        greatest = fmax(greatest, values[i]);
    }
    double low = quotient(-1, greatest);
    double high = quotient(1, -least);
    distribution tilted = *seen;
    for (int halvings = 0; halvings < 100; halvings++) {
        double slope = (low + high) / 2;
        double mean = 0;
        for (size_t i = 0; i < seen->size; i++) {
            tilted.chances[i] = quotient(seen->chances[i], 1 + slope * values[i]);
            mean += tilted.chances[i] * values[i];
        }
        *(mean > 0 ? &low : &high) = slope;
    }
    return tilted;
}

static distribution likeliest_logistic(const distribution *seen, double elo)
{
    double values[PT_PAIR_SCORES] = {0};
    for (size_t i = 0; i < seen->size; i++)
        values[i] = score_at(seen, i) - 1 / (1 + pow(10, -elo / 400));
    return fit_zero_mean(seen, values);
}

/* For normalized Elo, the mean must be a given number of standard deviations away from 1/2. That
 * constraint is not linear, so we linearize it at the previous solution and iterate until the
 * solution converges. */
static distribution likeliest_normalized(const distribution *seen, double elo)
{
    double deviations = elo / NORMALIZED_SCALE * sqrt((double)(seen->size - 1) / 2);
    distribution d = *seen;
    for (size_t i = 0; i < d.size; i++)
        d.chances[i] = 1 / (double)d.size;
    for (int steps = 0; steps < 100; steps++) {
        double mean = mean_of(&d);
        double deviation = deviation_of(&d);
        double values[PT_PAIR_SCORES] = {0};
        for (size_t i = 0; i < d.size; i++) {
            double spread = deviation + quotient(pow(score_at(&d, i) - mean, 2), deviation);
            values[i] = score_at(&d, i) - 0.5 - deviations * spread / 2;
        }
        d = fit_zero_mean(seen, values);
        if (fabs(mean_of(&d) - mean) + fabs(deviation_of(&d) - deviation) < 1e-12)
            break;
    }
    return d;
}

double pt_sprt_llr(const pt_sprt *test, const pt_score_histogram *sample)
{
    if (distribution_of(sample, 0).units == 0)
        return 0;
    distribution seen = distribution_of(sample, 1e-3);
    distribution (*likeliest)(const distribution *, double) =
        test->model == PT_ELO_LOGISTIC ? likeliest_logistic : likeliest_normalized;
    distribution null = likeliest(&seen, test->elo0);
    distribution alternative = likeliest(&seen, test->elo1);
    double ratio = 0;
    for (size_t i = 0; i < seen.size; i++)
        ratio += seen.chances[i] * (log(alternative.chances[i]) - log(null.chances[i]));
    return ratio * seen.units;
}

double pt_sprt_lower(const pt_sprt *test)
{
    return log(test->beta / (1 - test->alpha));
}

double pt_sprt_upper(const pt_sprt *test)
{
    return log((1 - test->beta) / test->alpha);
}
