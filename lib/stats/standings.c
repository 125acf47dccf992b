#include "stats/standings.h"

#include <stdlib.h>

#include "stats/elo.h"

enum {
    LARGEST_ROUND_ROBIN = 64
};

const char *const pt_system_names[] = {"auto", "round-robin", "swiss", NULL};
const char *const pt_tiebreak_names[] = {
    "sonneborn-berger", "buchholz",    "buchholz-cut1", "buchholz-median",
    "direct",           "progressive", "wins",          NULL};

pt_tournament_rules pt_usual_tournament_rules(void)
{
    return (pt_tournament_rules){.points = {[PT_WON] = PT_POINT, [PT_DRAWN] = PT_POINT / 2.0}};
}

pt_entrant *pt_standings_entrant(pt_standings *standings, pt_text name)
{
    standings->entrants.value_size = sizeof(pt_entrant);
    pt_entrant *entrant = pt_map_insert(&standings->entrants, name, NULL);
    if (entrant)
        entrant->name = pt_map_key(&standings->entrants, pt_map_index(entrant));
    return entrant;
}

bool pt_standings_add(pt_standings *standings, pt_entrant *white, pt_entrant *black, uint32_t round,
                      const uint64_t *fates)
{
    if (!PT_RESERVE(standings->encounters, standings->encounter_capacity,
                    standings->encounter_count + 2))
        return false;
    pt_encounter encounter = {white, black, round, PT_WHITE, {0}};
    memcpy(encounter.fates, fates, sizeof encounter.fates);
    if (white)
        standings->encounters[standings->encounter_count++] = encounter;
    encounter.player = black;
    encounter.opponent = white;
    encounter.color = PT_BLACK;
    encounter.fates[PT_WON] = fates[PT_LOST];
    encounter.fates[PT_LOST] = fates[PT_WON];
    encounter.fates[PT_WON_BY_FORFEIT] = fates[PT_LOST_BY_FORFEIT];
    encounter.fates[PT_LOST_BY_FORFEIT] = fates[PT_WON_BY_FORFEIT];
    if (black)
        standings->encounters[standings->encounter_count++] = encounter;
    standings->rounds = PT_MAX(standings->rounds, round);
    return true;
}

uint64_t pt_encounter_decided(const pt_encounter *encounter)
{
    const uint64_t *fates = encounter->fates;
    return pt_finished(fates) + fates[PT_WON_BY_FORFEIT] + fates[PT_LOST_BY_FORFEIT] +
           fates[PT_BOTH_FORFEITED];
}

double pt_encounter_points(const pt_encounter *encounter, const pt_tournament_rules *rules)
{
    const uint64_t *fates = encounter->fates;
    return (double)(fates[PT_WON] + fates[PT_WON_BY_FORFEIT]) * rules->points[PT_WON] +
           (double)fates[PT_DRAWN] * rules->points[PT_DRAWN] +
           (double)fates[PT_LOST] * rules->points[PT_LOST];
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static size_t index_of(const pt_entrant *entrant)
{
    return entrant ? pt_map_index(entrant) : SIZE_MAX;
}

static int compare_encounters(const void *left, const void *right)
{
    const pt_encounter *a = left;
    const pt_encounter *b = right;
    if (a->player != b->player)
        return COMPARE(index_of(a->player), index_of(b->player));
    if (a->round != b->round)
        return COMPARE(a->round, b->round);
    if (a->opponent != b->opponent)
        return COMPARE(index_of(a->opponent), index_of(b->opponent));
    return a->color != b->color ? COMPARE(a->color, b->color)
                                : memcmp(a->fates, b->fates, sizeof a->fates);
}

static void add_points(pt_standings *standings, const pt_tournament_rules *rules)
{
    qsort(standings->encounters, standings->encounter_count, sizeof(pt_encounter),
          compare_encounters);
    for (size_t i = 0; i < standings->encounter_count; i++) {
        pt_encounter *encounter = &standings->encounters[i];
        pt_entrant *player = encounter->player;
        if (!player->encounter_count++)
            player->encounters = encounter;
        player->points += pt_encounter_points(encounter, rules);
        if (encounter->opponent)
            pt_add_outcomes(player->outcomes, encounter->fates);
    }
}

static double performance_of(const pt_entrant *player)
{
    uint64_t outcomes[PT_OUTCOMES] = {0};
    double opposition = 0;
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        const pt_entrant *opponent = encounter->opponent;
        if (!opponent || !opponent->ratings)
            continue;
        pt_add_outcomes(outcomes, encounter->fates);
        opposition += pt_ratio(opponent->rating_sum, opponent->ratings) *
                      (double)pt_finished(encounter->fates);
    }
    return pt_performance(pt_score(outcomes), opposition * pt_ratio(1, pt_finished(outcomes)));
}

/* All but the direct encounter, which depends on who else is tied. */
static void add_tiebreaks(pt_entrant *player, uint32_t rounds, const pt_tournament_rules *rules)
{
    double *sums = player->tiebreaks;
    double weakest = INFINITY;
    double strongest = 0;
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        double points = pt_encounter_points(encounter, rules);
        double theirs = encounter->opponent ? encounter->opponent->points : 0;
        uint64_t games = pt_encounter_decided(encounter);
        if (!games)
            continue;
        uint32_t rounds_held = encounter->round ? rounds - encounter->round + 1 : 1;
        sums[PT_SONNEBORN_BERGER] += theirs * points;
        sums[PT_BUCHHOLZ] += theirs * PT_POINT * (double)games;
        sums[PT_PROGRESSIVE] += points * PT_POINT * rounds_held;
        weakest = fmin(weakest, theirs * PT_POINT);
        strongest = fmax(strongest, theirs * PT_POINT);
    }
    sums[PT_BUCHHOLZ_CUT1] = fmax(sums[PT_BUCHHOLZ] - weakest, 0);
    sums[PT_BUCHHOLZ_MEDIAN] = fmax(sums[PT_BUCHHOLZ_CUT1] - strongest, 0);
    sums[PT_MOST_WINS] = (double)player->outcomes[PT_WON] * PT_TIEBREAK_POINT;
}

/* Whether the COUNT players of one rank have all been paired with each other. */
static bool have_all_met(pt_entrant *const *players, size_t count)
{
    for (size_t i = 0; i < count; i++)
        players[i]->met = NULL;
    for (size_t i = 0; i < count; i++) {
        const pt_entrant *player = players[i];
        size_t opponents = 0;
        for (size_t j = 0; j < player->encounter_count; j++) {
            pt_entrant *other = player->encounters[j].opponent;
            if (other && other != player && other->rank == player->rank && other->met != player) {
                other->met = player;
                opponents++;
            }
        }
        if (opponents + 1 < count)
            return false;
    }
    return true;
}

static void add_direct_encounters(pt_entrant *const *tied, size_t count,
                                  const pt_tournament_rules *rules)
{
    if (!have_all_met(tied, count))
        return;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < tied[i]->encounter_count; j++) {
            const pt_encounter *encounter = &tied[i]->encounters[j];
            if (encounter->opponent && encounter->opponent->rank == tied[i]->rank)
                tied[i]->tiebreaks[PT_DIRECT] += pt_encounter_points(encounter, rules) * PT_POINT;
        }
    }
}

static int compare_entrants(const void *left, const void *right)
{
    const pt_entrant *a = *(pt_entrant *const *)left;
    const pt_entrant *b = *(pt_entrant *const *)right;
    int order = COMPARE(b->deciding, a->deciding);
    return order ? order : pt_text_compare(a->name, b->name);
}

/* Orders the COUNT players of one rank by DECIDING, and gives new ranks where that differs. */
static void split_rank(pt_entrant **tied, size_t count)
{
    qsort((void *)tied, count, sizeof(pt_entrant *), compare_entrants);
    for (size_t i = 1; i < count; i++)
        tied[i]->rank =
            tied[i]->deciding < tied[i - 1]->deciding ? tied[0]->rank + i : tied[i - 1]->rank;
}

static void break_ties(pt_standings *standings, pt_tiebreak tiebreak,
                       const pt_tournament_rules *rules)
{
    for (size_t first = 0, count = 0; first < standings->entrants.count; first += count) {
        pt_entrant **tied = standings->ranking + first;
        for (count = 1; first + count < standings->entrants.count; count++)
            if (tied[count]->rank != tied[0]->rank)
                break;
        if (tiebreak == PT_DIRECT)
            add_direct_encounters(tied, count, rules);
        for (size_t i = 0; i < count; i++)
            tied[i]->deciding = tied[i]->tiebreaks[tiebreak];
        split_rank(tied, count);
    }
}

/* All still have one rank. A round robin may lack some games, but then it has its rounds. */
static pt_system system_of(const pt_standings *standings)
{
    size_t players = standings->entrants.count;
    bool lacks_rounds = standings->rounds == 0;
    bool is_round_robin =
        players <= LARGEST_ROUND_ROBIN && (lacks_rounds || standings->rounds >= players - 1 ||
                                           have_all_met(standings->ranking, players));
    return is_round_robin ? PT_ROUND_ROBIN : PT_SWISS;
}

bool pt_standings_rank(pt_standings *standings, const pt_tournament_rules *rules)
{
    static const pt_tiebreak usual[][2] = {[PT_ROUND_ROBIN] = {PT_SONNEBORN_BERGER, PT_MOST_WINS},
                                           [PT_SWISS] = {PT_BUCHHOLZ, PT_SONNEBORN_BERGER}};
    size_t players = standings->entrants.count;
    if (!standings->encounter_count)
        return true;
    standings->ranking = (pt_entrant **)calloc(players, sizeof(pt_entrant *));
    if (!standings->ranking)
        return false;
    add_points(standings, rules);
    for (size_t i = 0; i < players; i++) {
        pt_entrant *player = standings->ranking[i] = pt_map_value(&standings->entrants, i);
        add_tiebreaks(player, standings->rounds, rules);
        player->performance = performance_of(player);
        player->deciding = player->points;
        player->rank = 1;
    }
    standings->system = rules->system == PT_ANY_SYSTEM ? system_of(standings) : rules->system;
    split_rank(standings->ranking, players);
    const pt_tiebreak *order = rules->tiebreak_count ? rules->tiebreaks : usual[standings->system];
    size_t count = rules->tiebreak_count ? rules->tiebreak_count : PT_COUNT(usual[0]);
    for (size_t i = 0; i < count; i++)
        break_ties(standings, order[i], rules);
    for (size_t i = 0; i < players; i++)
        standings->ranking[i]->number = i + 1;
    return true;
}

size_t pt_standings_memory(const pt_standings *standings)
{
    return pt_map_memory(&standings->entrants) +
           standings->encounter_capacity * sizeof(pt_encounter);
}

void pt_standings_free(pt_standings *standings)
{
    pt_map_free(&standings->entrants);
    free(standings->encounters);
    free((void *)standings->ranking);
    *standings = (pt_standings){0};
}
