/* The likelihood is maximised by Newton's method. Each step is found by conjugate gradients, which
 * need only the list of encounters, so a large pool needs no matrix. */
#include "stats/rating_fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The unknowns are in logits. This is Ordo's scale, on which 202 Elo give a score of 76%. */
#define ELO_PER_LOGIT (202 / log(0.76 / 0.24))

/* A very weak prior keeps White's advantage finite when the games do not determine it. */
#define ADVANTAGE_PRIOR 1e-3

enum {
    MAX_NEWTON_STEPS = 500,
    MAX_EXACT_PLAYERS = 1000 /* exact errors take time in proportion to the cube of this */
};

/* The terms that one encounter adds to the information matrix, which is minus the Hessian of the
 * log-likelihood. */
typedef struct fit_term {
    uint32_t first, second;
    double weight;
    double coupling; /* with White's advantage; 0 if that is fixed */
} fit_term;

/* A vector has a number for each player, and then one for White's advantage. */
typedef struct fit_solver {
    const pt_rating_pool *pool;
    size_t size; /* of a vector */
    bool fits_advantage;
    fit_term *terms;
    double squared_errors, expected_squares; /* of the games' scores, if there were no draws */
    double *unknowns, *gradient, *diagonal;
    double *step, *residual, *direction, *product;
} fit_solver;

static double dot_product(const double *a, const double *b, size_t size)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void add_multiple(double *to, double factor, const double *vector, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] += factor * vector[i];
}

/* Computes the gradient and the information matrix at the present unknowns. */
static void differentiate(fit_solver *s)
{
    const size_t advantage = s->size - 1;
    memset(s->gradient, 0, s->size * sizeof *s->gradient);
    memset(s->diagonal, 0, s->size * sizeof *s->diagonal);
    s->squared_errors = s->expected_squares = 0;
    for (size_t i = 0; i < s->pool->count; i++) {
        const pt_pair_results *pair = &s->pool->encounters[i];
        double lead = s->unknowns[pair->first] - s->unknowns[pair->second];
        fit_term term = {pair->first, pair->second, 0, 0};
        for (size_t color = 0; color < 2; color++) {
            double games = pair->games[color];
            double points = pair->points[color];
            if (games == 0)
                continue;
            double sign = color ? -1 : 1;
            double expected = 1 / (1 + exp(-lead - sign * s->unknowns[advantage]));
            double surplus = points - games * expected;
            double weight = games * expected * (1 - expected);
            s->gradient[pair->first] += surplus;
            s->gradient[pair->second] -= surplus;
            s->gradient[advantage] += sign * surplus;
            s->squared_errors += points - 2 * points * expected + games * expected * expected;
            term.weight += weight;
            term.coupling += s->fits_advantage ? sign * weight : 0;
        }
        s->squared_errors -= pair->draws / 4;
        s->expected_squares += term.weight;
        s->diagonal[pair->first] += term.weight;
        s->diagonal[pair->second] += term.weight;
        s->terms[i] = term;
    }
    s->diagonal[advantage] = s->expected_squares + ADVANTAGE_PRIOR;
    s->gradient[advantage] =
        s->fits_advantage ? s->gradient[advantage] - ADVANTAGE_PRIOR * s->unknowns[advantage] : 0;
}

/* Sets PRODUCT to the information matrix times VECTOR. */
static void multiply(const fit_solver *s, const double *vector, double *product)
{
    const size_t last = s->size - 1;
    const double advantage = vector[last];
    double coupled = 0;
    memset(product, 0, s->size * sizeof *product);
    for (const fit_term *term = s->terms, *end = term + s->pool->count; term < end; term++) {
        double lead = vector[term->first] - vector[term->second];
        double change = term->weight * lead + term->coupling * advantage;
        product[term->first] += change;
        product[term->second] -= change;
        coupled += term->coupling * lead;
    }
    product[last] = coupled + s->diagonal[last] * advantage;
}

/* Solves for Newton's step, with the diagonal as the preconditioner. A rough solution is enough,
 * because the next step corrects it. */
static void find_step(fit_solver *s)
{
    const double reduction = 1e-2;
    const double negligible = 1e-16;
    memset(s->step, 0, s->size * sizeof *s->step);
    memset(s->direction, 0, s->size * sizeof *s->direction);
    memcpy(s->residual, s->gradient, s->size * sizeof *s->residual);
    double goal = 0;
    double previous = 1;
    for (size_t round = 0; round < 2 * s->size; round++) {
        double norm = 0;
        for (size_t i = 0; i < s->size; i++) {
            s->product[i] = s->residual[i] / s->diagonal[i];
            norm += s->product[i] * s->residual[i];
        }
        if (!round)
            goal = fmax(reduction * norm, negligible);
        if (!(norm > goal))
            break;
        add_multiple(s->product, norm / previous, s->direction, s->size);
        memcpy(s->direction, s->product, s->size * sizeof *s->direction);
        multiply(s, s->direction, s->product);
        double length = norm / dot_product(s->direction, s->product, s->size);
        add_multiple(s->step, length, s->direction, s->size);
        add_multiple(s->residual, -length, s->product, s->size);
        previous = norm;
    }
}

/* Returns false if the steps do not converge. */
static bool maximise(fit_solver *s)
{
    const double precision = 0.01 / ELO_PER_LOGIT;
    /* Far from the maximum the likelihood is nearly linear, and a full step would overshoot. */
    const double longest_step = 2;
    differentiate(s);
    for (size_t steps = 0; steps < MAX_NEWTON_STEPS; steps++) {
        find_step(s);
        double longest = 0;
        for (size_t i = 0; i < s->size; i++)
            longest = fmax(longest, fabs(s->step[i]));
        double slope = dot_product(s->gradient, s->step, s->size);
        if (!isfinite(slope))
            return false;
        double length = longest > longest_step ? longest_step / longest : 1;
        add_multiple(s->unknowns, length, s->step, s->size);
        differentiate(s);
        if (longest < precision)
            return true;
        while (length * longest > precision &&
               dot_product(s->gradient, s->step, s->size) < -slope / 2) {
            length /= 2;
            add_multiple(s->unknowns, -length, s->step, s->size);
            differentiate(s);
        }
    }
    return false;
}

/* Fills the lower triangle of MATRIX with L, where L times its transpose is the information matrix.
 * Only differences of ratings are determined, so the first rating is tied down. */
static void cholesky(const fit_solver *s, double *matrix)
{
    const size_t size = s->size;
    double *last_row = matrix + (size - 1) * size;
    for (const fit_term *term = s->terms, *end = term + s->pool->count; term < end; term++) {
        matrix[PT_MAX(term->first, term->second) * size + PT_MIN(term->first, term->second)] -=
            term->weight;
        last_row[term->first] += term->coupling;
        last_row[term->second] -= term->coupling;
    }
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        for (size_t j = 0; j < i; j++)
            row[j] = (row[j] - dot_product(row, matrix + j * size, j)) / matrix[j * size + j];
        row[i] = sqrt(s->diagonal[i] + (i == 0) - dot_product(row, row, i));
    }
}

/* Returns the columns of the inverse of L for the players, and then their mean. The variance of the
 * difference of two ratings is the squared distance between their columns. */
static double *exact_factors(const fit_solver *s)
{
    const size_t size = s->size;
    double *matrix = calloc(size * size, sizeof *matrix);
    double *factors = matrix ? calloc(size * size, sizeof *factors) : NULL;
    if (factors)
        cholesky(s, matrix);
    for (size_t player = 0; factors && player < size - 1; player++) {
        double *column = factors + player * size;
        for (size_t i = player; i < size; i++) {
            const double *row = matrix + i * size;
            column[i] =
                ((i == player) - dot_product(row + player, column + player, i - player)) / row[i];
        }
        add_multiple(factors + (size - 1) * size, 1 / (double)(size - 1), column, size);
    }
    free(matrix);
    return factors;
}

/* Approximates each player's variance. The games against an opponent count only as far as that
 * opponent's other games fix the opponent's rating. The player with the most information serves as
 * the fixed point. */
static double *approximate_variances(const fit_solver *s)
{
    const size_t players = s->size - 1;
    double *variances = calloc(s->size, sizeof *variances);
    if (!variances)
        return NULL;
    double *precisions = variances;
    for (const fit_term *term = s->terms, *end = term + s->pool->count; term < end; term++) {
        precisions[term->first] += term->weight * (1 - term->weight / s->diagonal[term->second]);
        precisions[term->second] += term->weight * (1 - term->weight / s->diagonal[term->first]);
    }
    size_t fixed = 0;
    for (size_t i = 0; i < players; i++)
        fixed = s->diagonal[i] > s->diagonal[fixed] ? i : fixed;
    precisions[fixed] = s->diagonal[fixed];
    for (size_t i = 0; i < players; i++)
        variances[i] = 1 / precisions[i];
    return variances;
}

/* Draws make the scores vary less than the model says. This is the ratio of the two variances. The
 * fit hides about one game's error for each unknown, so that is added again. So are a win and a
 * loss, so that a few draws do not look like certainty. */
static double dispersion_of(const fit_solver *s)
{
    double hidden = (double)(s->pool->players - 1 + s->fits_advantage);
    return fmin((s->squared_errors + (hidden + 2) / 4) / (s->expected_squares + 0.5), 1);
}

static pt_status solve_pool(fit_solver *s, pt_rating_fit *fit, pt_error *error)
{
    if (!maximise(s))
        return pt_fail(error, PT_ERR_LIMIT, "the results are too one-sided to give ratings");
    double mean = 0;
    for (size_t i = 0; i < fit->players; i++)
        mean += s->unknowns[i] / (double)fit->players;
    for (size_t i = 0; i < fit->players; i++)
        fit->ratings[i] = (s->unknowns[i] - mean) * ELO_PER_LOGIT;
    fit->white_advantage = s->unknowns[fit->players] * ELO_PER_LOGIT;
    fit->dispersion = dispersion_of(s);
    if (fit->players <= MAX_EXACT_PLAYERS)
        fit->factors = exact_factors(s);
    else
        fit->variances = approximate_variances(s);
    return fit->factors || fit->variances ? PT_OK : pt_fail_memory(error);
}

pt_status pt_rating_fit_pool(const pt_rating_pool *pool, double white_advantage, pt_rating_fit *fit,
                             pt_error *error)
{
    fit_solver s = {.pool = pool,
                    .size = pool->players + 1,
                    .fits_advantage = isnan(white_advantage),
                    .terms = calloc(pool->count, sizeof *s.terms)};
    double **vectors[] = {&s.unknowns, &s.gradient,  &s.diagonal, &s.step,
                          &s.residual, &s.direction, &s.product};
    double *memory = calloc(PT_COUNT(vectors) * s.size, sizeof *memory);
    *fit = (pt_rating_fit){.players = pool->players,
                           .ratings = calloc(pool->players, sizeof *fit->ratings)};
    pt_status status = PT_OK;
    if (s.terms && memory && fit->ratings) {
        for (size_t i = 0; i < PT_COUNT(vectors); i++)
            *vectors[i] = memory + i * s.size;
        s.unknowns[pool->players] = s.fits_advantage ? 0 : white_advantage / ELO_PER_LOGIT;
        status = solve_pool(&s, fit, error);
    } else {
        status = pt_fail_memory(error);
    }
    free(memory);
    free(s.terms);
    return status;
}

double pt_rating_deviation(const pt_rating_fit *fit, size_t player, size_t other)
{
    const size_t size = fit->players + 1;
    other = other == PT_POOL_MEAN ? fit->players : other;
    double variance = 0;
    if (fit->factors) {
        for (size_t i = 0; i < size; i++) {
            double difference = fit->factors[player * size + i] - fit->factors[other * size + i];
            variance += difference * difference;
        }
    } else if (player != other) {
        variance = fit->variances[player] + fit->variances[other];
    }
    return sqrt(fit->dispersion * variance) * ELO_PER_LOGIT;
}

void pt_rating_fit_free(pt_rating_fit *fit)
{
    free(fit->ratings);
    free(fit->factors);
    free(fit->variances);
}
