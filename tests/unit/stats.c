/* The group sums, and the formulas for matches. */
#include "stats/elo_sprt.h"
#include "stats/group_sums.h"
#include "stats/outcomes.h"
#include "tap.h"

#define EXPECT_NEAR(actual, expected, tolerance) EXPECT(fabs((actual) - (expected)) <= (tolerance))

/* The expected figures of the next two tests are those that fastchess gives. */
static void estimates_strength(void)
{
    pt_elo_estimate games = pt_elo_estimate_of(&(pt_score_histogram){1, {96, 111, 136}});
    EXPECT_NEAR(games.elo, 40.70, 0.005);
    EXPECT_NEAR(games.error, 30.43, 0.005);
    EXPECT_NEAR(games.normalized, 49.77, 0.005);
    EXPECT_NEAR(games.normalized_error, 36.77, 0.005);
    EXPECT_NEAR(games.los, 0.9960, 0.00005);

    pt_elo_estimate pairs = pt_elo_estimate_of(&(pt_score_histogram){2, {332, 433, 498, 333, 334}});
    EXPECT_NEAR(pairs.elo, -8.64, 0.005);
    EXPECT_NEAR(pairs.error, 10.33, 0.005);
    EXPECT_NEAR(pairs.normalized, -9.17, 0.005);
    EXPECT_NEAR(pairs.normalized_error, 10.96, 0.005);
    EXPECT_NEAR(pairs.los, 0.0505, 0.00005);
}

static void finds_likelihood_ratios(void)
{
    static const struct {
        pt_elo_model model;
        double elo0, elo1;
        pt_score_histogram sample;
        double ratio;
    } cases[] = {
        {PT_ELO_NORMALIZED, 0, 2, {1, {36027, 68692, 36433}}, 0.92},
        {PT_ELO_NORMALIZED, -1.75, 0.25, {1, {10650, 20431, 10871}}, 2.30},
        {PT_ELO_NORMALIZED, 0, 10, {1, {0, 0, 4250}}, 120.56},
        {PT_ELO_LOGISTIC, 0.5, 2.5, {1, {21184, 40708, 21404}}, -1.57},
        {PT_ELO_NORMALIZED, 0, 2, {2, {365, 16618, 36229, 16974, 390}}, 2.25},
        {PT_ELO_NORMALIZED, -1.75, 0.25, {2, {127, 4883, 10712, 5150, 104}}, 3.01},
        {PT_ELO_NORMALIZED, 0, 5, {2, {0, 0, 0, 0, 5550}}, 111.82},
        {PT_ELO_LOGISTIC, 0.5, 2.5, {2, {223, 9863, 21279, 10037, 246}}, -3.07},
        {PT_ELO_LOGISTIC, 0, 2, {2, {871, 26175, 55983, 26678, 821}}, -4.98},
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        const pt_sprt test = {cases[i].elo0, cases[i].elo1, 0.05, 0.05, cases[i].model};
        double ratio = pt_sprt_llr(&test, &cases[i].sample);
        if (!EXPECT_NEAR(ratio, cases[i].ratio, fmax(0.005, cases[i].ratio / 4000)))
            tap_note("case %zu gives %f", i, ratio);
    }
}

static void ratio_is_symmetric(void)
{
    pt_random random = {7};
    for (int i = 0; i < 400; i++) {
        pt_score_histogram sample = {1 + pt_random_below(&random, 2), {0}};
        pt_score_histogram mirrored = sample;
        size_t last = 2 * sample.games_per_unit;
        for (size_t j = 0; j <= last; j++)
            mirrored.counts[last - j] = sample.counts[j] =
                pt_random_below(&random, 2) * pt_random_below(&random, 3000);
        double elo0 = (double)pt_random_below(&random, 100) - 100;
        double elo1 = elo0 + 1 + (double)pt_random_below(&random, 100);
        pt_elo_model model = (pt_elo_model)pt_random_below(&random, 2);
        double ours = pt_sprt_llr(&(pt_sprt){elo0, elo1, 0.05, 0.05, model}, &sample);
        double theirs = pt_sprt_llr(&(pt_sprt){-elo1, -elo0, 0.05, 0.05, model}, &mirrored);
        if (!EXPECT_NEAR(ours, -theirs, 0.001))
            tap_note("case %d gives %f and %f", i, ours, theirs);
    }
}

static void knows_what_it_cannot_say(void)
{
    EXPECT(!isfinite(pt_elo_estimate_of(&(pt_score_histogram){1, {0}}).elo));
    EXPECT(!isfinite(pt_elo_estimate_of(&(pt_score_histogram){1, {0, 0, 5}}).elo));
    pt_elo_estimate draws = pt_elo_estimate_of(&(pt_score_histogram){1, {0, 5, 0}});
    EXPECT(draws.elo == 0 && !isfinite(draws.error) && !isfinite(draws.los));
}

static void bounds_scores(void)
{
    double low = 0;
    double high = 0;
    /* With the four games added: 50 wins in 100, so a deviation of 0.5 and an error of 0.05. */
    pt_score_interval((const uint64_t[PT_OUTCOMES]){[PT_WON] = 48, [PT_LOST] = 48}, &low, &high);
    EXPECT_NEAR(low, 0.402, 0.0001);
    EXPECT_NEAR(high, 0.598, 0.0001);
    pt_score_interval((const uint64_t[PT_OUTCOMES]){[PT_WON] = 1}, &low, &high);
    EXPECT(low < 0.5 && high == 1);
}

static void adds_up_what_spilled(void)
{
    enum {
        KEYS = 3000
    };
    static uint64_t expected[KEYS];
    pt_group_sums *tally = pt_group_sums_new(2, 0);
    REQUIRE(tally);
    pt_local_sums counter = {.map.value_size = 2 * sizeof(uint64_t)};
    pt_random random = {1};
    for (int i = 1; i <= 30000; i++) {
        uint16_t key = (uint16_t)(i <= KEYS ? (uint64_t)i - 1 : pt_random_below(&random, KEYS));
        pt_buffer_add_be16(&counter.key, key);
        pt_local_sums_row(&counter)[1] += (uint64_t)i;
        expected[key] += (uint64_t)i;
        if (i % 500 == 0)
            REQUIRE(pt_local_sums_flush(&counter, tally, NULL) == PT_OK);
    }
    for (int reading = 0; reading < 2; reading++) {
        size_t key = 0;
        for (pt_group entry; key < KEYS && pt_group_sums_next(tally, &entry); key++)
            EXPECT(pt_load_be16(entry.key.data) == key && entry.sums[0] == 0 &&
                   entry.sums[1] == expected[key]);
        EXPECT_INT(key, KEYS);
        pt_group_sums_rewind(tally);
    }
    EXPECT_INT(pt_group_sums_status(tally, NULL), PT_OK);
    pt_local_sums_free(&counter);
    pt_group_sums_free(tally);
}

int main(void)
{
    tap_run("Elo, its error and the likelihood of superiority are fastchess's", estimates_strength);
    tap_run("log-likelihood ratios are fastchess's", finds_likelihood_ratios);
    tap_run("the opponent's ratio is the negative, also for one-sided results", ratio_is_symmetric);
    tap_run("results that are all alike give no error", knows_what_it_cannot_say);
    tap_run("a score's interval is wide for few games", bounds_scores);
    tap_run("group sums that spill still add each key up once", adds_up_what_spilled);
    return tap_finish();
}
