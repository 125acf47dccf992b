#include "stats/standings.h"

#include <stdlib.h>

#include "stats/elo_sprt.h"

enum {
    LARGEST_ROUND_ROBIN = 64
};

const char *const pt_system_names[] = {"auto", "round-robin", "swiss", NULL};
const char *const pt_tiebreak_names[] = {
    "sonneborn-berger", "buchholz",    "buchholz-cut1", "buchholz-median",
    "direct",           "progressive", "wins",          NULL};

pt_tournament_rules pt_default_tournament_rules(void)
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

bool pt_standings_add(pt_standings *standings, pt_encounter white)
{
    if (!PT_RESERVE(standings->encounters, standings->encounter_capacity,
                    standings->encounter_count + 2))
        return false;
    pt_encounter black = white;
    black.player = white.opponent;
    black.opponent = white.player;
    black.color = PT_BLACK;
    black.outcome = pt_opposite_outcome(white.outcome);
    if (white.player)
        standings->encounters[standings->encounter_count++] = white;
    if (black.player)
        standings->encounters[standings->encounter_count++] = black;
    standings->rounds = PT_MAX(standings->rounds, white.round);
    return true;
}

static size_t index_of(const pt_entrant *entrant)
{
    return entrant ? pt_map_index(entrant) : SIZE_MAX;
}

static int compare_encounters(const void *left, const void *right)
{
    const pt_encounter *a = left;
    const pt_encounter *b = right;
    if (a->player != b->player)
        return PT_COMPARE(index_of(a->player), index_of(b->player));
    if (a->round != b->round)
        return PT_COMPARE(a->round, b->round);
    if (a->opponent != b->opponent)
        return PT_COMPARE(index_of(a->opponent), index_of(b->opponent));
    if (a->color != b->color)
        return PT_COMPARE(a->color, b->color);
    return a->kind != b->kind ? PT_COMPARE(a->kind, b->kind) : PT_COMPARE(a->outcome, b->outcome);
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
        if (encounter->kind == PT_PLAYED_GAME)
            player->outcomes[encounter->outcome] += encounter->games;
    }
}

static double performance_of(const pt_entrant *player)
{
    uint64_t outcomes[PT_OUTCOMES] = {0};
    double opposition = 0;
    for (size_t i = 0; i < player->encounter_count; i++) {
        const pt_encounter *encounter = &player->encounters[i];
        const pt_entrant *opponent = encounter->opponent;
        if (!opponent || !opponent->ratings || encounter->kind != PT_PLAYED_GAME)
            continue;
        outcomes[encounter->outcome] += encounter->games;
        opposition += pt_ratio(opponent->rating_sum, opponent->ratings) *
                      (double)pt_encounter_decided(encounter);
    }
    return pt_performance(pt_score(outcomes), opposition * pt_ratio(1, pt_finished(outcomes)));
}

/* A forfeit is a meeting in a round robin, but not in a Swiss (C.07, 6.1.1). */
static bool is_meeting(const pt_encounter *encounter, pt_system system)
{
    return encounter->opponent && (system != PT_SWISS || encounter->kind == PT_PLAYED_GAME);
}

/* Whether the COUNT players of one rank have all met each other. */
static bool have_all_met(pt_entrant *const *players, size_t count, pt_system system)
{
    for (size_t i = 0; i < count; i++)
        players[i]->last_met_by = NULL;
    for (size_t i = 0; i < count; i++) {
        const pt_entrant *player = players[i];
        size_t opponents = 0;
        for (size_t j = 0; j < player->encounter_count; j++) {
            pt_entrant *other = player->encounters[j].opponent;
            if (is_meeting(&player->encounters[j], system) && other != player &&
                other->rank == player->rank && other->last_met_by != player) {
                other->last_met_by = player;
                opponents++;
            }
        }
        if (opponents + 1 < count)
            return false;
    }
    return true;
}

static void add_direct_encounters(pt_entrant *const *tied, size_t count, pt_system system,
                                  const pt_tournament_rules *rules)
{
    if (!have_all_met(tied, count, system))
        return;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < tied[i]->encounter_count; j++) {
            const pt_encounter *encounter = &tied[i]->encounters[j];
            if (is_meeting(encounter, system) && encounter->opponent->rank == tied[i]->rank)
                tied[i]->tiebreaks[PT_DIRECT_ENCOUNTER] +=
                    pt_encounter_points(encounter, rules) * PT_POINT;
        }
    }
}

static int compare_entrants(const void *left, const void *right)
{
    const pt_entrant *a = *(pt_entrant *const *)left;
    const pt_entrant *b = *(pt_entrant *const *)right;
    int order = PT_COMPARE(b->sort_value, a->sort_value);
    return order ? order : pt_text_compare(a->name, b->name);
}

/* Sorts the COUNT players of one rank by SORT_VALUE, and gives them different ranks where that
 * differs. */
static void split_rank(pt_entrant **tied, size_t count)
{
    qsort((void *)tied, count, sizeof(pt_entrant *), compare_entrants);
    for (size_t i = 1; i < count; i++)
        tied[i]->rank =
            tied[i]->sort_value < tied[i - 1]->sort_value ? tied[0]->rank + i : tied[i - 1]->rank;
}

static void break_ties(pt_standings *standings, pt_tiebreak tiebreak,
                       const pt_tournament_rules *rules)
{
    for (size_t first = 0, count = 0; first < standings->entrants.count; first += count) {
        pt_entrant **tied = standings->ranking + first;
        for (count = 1; first + count < standings->entrants.count; count++)
            if (tied[count]->rank != tied[0]->rank)
                break;
        if (tiebreak == PT_DIRECT_ENCOUNTER)
            add_direct_encounters(tied, count, standings->system, rules);
        for (size_t i = 0; i < count; i++)
            tied[i]->sort_value = tied[i]->tiebreaks[tiebreak];
        split_rank(tied, count);
    }
}

/* Detects the system. All players must still have the same rank. A file may lack some games of a
 * round robin, so having enough rounds for one is accepted too. */
static pt_system system_of(const pt_standings *standings)
{
    size_t players = standings->entrants.count;
    bool lacks_rounds = standings->rounds == 0;
    bool is_round_robin = players <= LARGEST_ROUND_ROBIN &&
                          (lacks_rounds || standings->rounds >= players - 1 ||
                           have_all_met(standings->ranking, players, PT_ROUND_ROBIN));
    return is_round_robin ? PT_ROUND_ROBIN : PT_SWISS;
}

bool pt_standings_rank(pt_standings *standings, const pt_tournament_rules *rules)
{
    static const pt_tiebreak usual[][2] = {
        [PT_ROUND_ROBIN] = {PT_SONNEBORN_BERGER, PT_NUMBER_OF_WINS},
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
        player->performance = performance_of(player);
        player->sort_value = player->points;
        player->rank = 1;
    }
    standings->system = rules->system == PT_ANY_SYSTEM ? system_of(standings) : rules->system;
    pt_compute_tiebreaks(standings, rules);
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
