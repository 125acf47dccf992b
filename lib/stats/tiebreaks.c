/* Computes the tie-breaks of a tournament as FIDE's regulations C.07 define them. The numbers in
 * the comments, such as (16.4), are articles of those regulations. */
#include "stats/standings.h"

/* A voluntary unplayed round is a loss by forfeit, or a bye of less than a full point (16.1). */
static bool is_voluntary(const pt_encounter *encounter)
{
    size_t own = pt_own_outcome(encounter->outcome);
    return encounter->kind != PT_PLAYED_GAME && own != PT_WON;
}

/* The rounds after round AFTER in which PLAYER has no record. They are zero-point byes. A record
 * without a Round may be that of any of them. */
static uint64_t missed_rounds(const pt_standings *standings, const pt_entrant *player,
                              uint32_t after)
{
    uint64_t recorded = 0;
    uint32_t previous = after;
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        recorded += encounter->round ? encounter->round > previous : encounter->games;
        previous = PT_MAX(previous, encounter->round);
    }
    uint64_t rounds = standings->rounds - after;
    return rounds - PT_MIN(rounds, recorded);
}

/* The byes that a player asked for count as draws if the player never came back (16.3). */
static double adjusted_points(const pt_standings *standings, const pt_entrant *player,
                              const pt_tournament_rules *rules)
{
    uint32_t last_available = 0;
    for (size_t i = 0; i < player->encounter_count; i++)
        if (!is_voluntary(&player->encounters[i]))
            last_available = player->encounters[i].round;
    double draw = rules->points[PT_DRAWN];
    double points =
        player->points + draw * (double)missed_rounds(standings, player, last_available);
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        if (encounter->kind == PT_BYE && encounter->round > last_available)
            points += draw * (double)encounter->games - pt_encounter_points(encounter, rules);
    }
    return points;
}

/* Since 1 March 2026, the score of a dummy opponent has an upper limit (16.4.1 and 16.4.2). */
static bool limits_dummies(pt_date first_day)
{
    const unsigned year = 2026;
    const unsigned month = 3;
    return !first_day.year || first_day.year > year ||
           (first_day.year == year && (!first_day.month || first_day.month >= month));
}

/* An unplayed round counts as a game against a dummy with the player's own points (16.4).
 * OPPONENT is the one who was paired, or NULL. */
static double dummy_points(const pt_standings *standings, const pt_entrant *player,
                           const pt_entrant *opponent, const pt_tournament_rules *rules)
{
    if (!limits_dummies(standings->first_day) || (!opponent && !standings->rounds))
        return player->points;
    return fmin(player->points,
                opponent ? opponent->adjusted_points : rules->points[PT_DRAWN] * standings->rounds);
}

/* The sum and the extremes of the opponents' points, which Buchholz and its variants need. */
typedef struct opposition {
    double sum;
    double lowest, lowest_voluntary; /* INFINITY if there is none */
    double highest, second_highest;
} opposition;

static void add_opponent(opposition *all, double points, uint64_t rounds, bool voluntary)
{
    all->sum += points * (double)rounds;
    for (uint64_t i = 0; i < PT_MIN(rounds, 2); i++) {
        all->lowest = fmin(all->lowest, points);
        if (voluntary)
            all->lowest_voluntary = fmin(all->lowest_voluntary, points);
        all->second_highest = fmax(all->second_highest, fmin(all->highest, points));
        all->highest = fmax(all->highest, points);
    }
}

/* A voluntary unplayed round is cut before any other (16.5). */
static void set_buchholz(double *tiebreaks, const opposition *all)
{
    double cut = isfinite(all->lowest_voluntary) ? all->lowest_voluntary : all->lowest;
    double highest_left = cut < all->highest ? all->highest : all->second_highest;
    tiebreaks[PT_BUCHHOLZ] = all->sum * PT_POINT;
    tiebreaks[PT_BUCHHOLZ_CUT1] = fmax(all->sum - cut, 0) * PT_POINT;
    tiebreaks[PT_BUCHHOLZ_MEDIAN] = fmax(all->sum - cut - highest_left, 0) * PT_POINT;
}

/* In a round robin a forfeit counts like a game (15.2), and a free round does not count. */
static void set_tiebreaks(const pt_standings *standings, pt_entrant *player,
                          const pt_tournament_rules *rules)
{
    bool is_swiss = standings->system == PT_SWISS;
    double *tiebreaks = player->tiebreaks;
    opposition all = {.lowest = INFINITY, .lowest_voluntary = INFINITY};
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        double points = pt_encounter_points(encounter, rules);
        uint32_t rounds_held = encounter->round ? standings->rounds - encounter->round + 1 : 1;
        tiebreaks[PT_PROGRESSIVE] += points * PT_POINT * rounds_held;
        bool has_dummy = is_swiss && encounter->kind != PT_PLAYED_GAME;
        if (!has_dummy && !encounter->opponent)
            continue;
        double theirs = has_dummy ? dummy_points(standings, player, encounter->opponent, rules)
                                  : encounter->opponent->adjusted_points;
        tiebreaks[PT_SONNEBORN_BERGER] += theirs * points;
        add_opponent(&all, theirs, pt_encounter_decided(encounter),
                     is_swiss && is_voluntary(encounter));
    }
    if (is_swiss)
        add_opponent(&all, dummy_points(standings, player, NULL, rules),
                     missed_rounds(standings, player, 0), true);
    set_buchholz(tiebreaks, &all);
    tiebreaks[PT_NUMBER_OF_WINS] = (double)player->outcomes[PT_WON] * PT_TIEBREAK_POINT;
}

void pt_compute_tiebreaks(pt_standings *standings, const pt_tournament_rules *rules)
{
    for (size_t i = 0; i < standings->entrants.count; i++) {
        pt_entrant *player = standings->ranking[i];
        player->adjusted_points = standings->system == PT_SWISS
                                      ? adjusted_points(standings, player, rules)
                                      : player->points;
    }
    for (size_t i = 0; i < standings->entrants.count; i++)
        set_tiebreaks(standings, standings->ranking[i], rules);
}
