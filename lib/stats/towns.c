/* Decides whether the towns in which one event name was used held separate tournaments, like the
 * semi-finals of a championship, or were the venues of one, like those of a league. */
#include "stats/editions.h"

#include <stdlib.h>

/* A league plays two or three rounds at one venue. So a town that has four of the first five
 * rounds, or ten rounds in all, holds a whole tournament, even if the file lacks some games. */
enum {
    EARLY_ROUNDS = 0x3e, /* the bits of the rounds 1 to 5 */
    EARLY_ROUNDS_TO_HOST = 4,
    ROUNDS_TO_HOST = 10
};

typedef struct town_counts {
    uint32_t players;
    uint32_t visitors; /* those of its players who also play in another town in that year */
    unsigned rounds;   /* a bit for each round below 32 that was played there */
} town_counts;

/* Fills TOWNS, and HOMES with a town for each player. Returns the highest round, or 0 if memory ran
 * out. Where rounds are unknown, a player's nth game in a town counts as round n. A player counts
 * once for each year, because the same players meet in other towns in other years. */
static uint32_t count_towns(const pt_event *event, town_counts *towns, uint32_t *homes)
{
    pt_map visits = PT_MAP_OF(uint32_t); /* from a player, a year and a town to a number of games */
    pt_map travels = PT_MAP_OF(uint32_t); /* from a player and a year to a number of towns */
    const size_t player_and_year = 2 * sizeof(uint32_t);
    uint32_t highest = 1;
    for (const pt_pairing *at = event->pairings; at < event->pairings + event->count; at++) {
        for (pt_color color = PT_WHITE; color <= PT_BLACK && highest && at->town; color++) {
            const uint32_t visit[] = {at->players[color], at->date.year, at->town};
            if (visit[0] == PT_NO_PLAYER)
                continue;
            uint32_t *games = pt_map_insert(&visits, PT_KEY_OF(visit), NULL);
            uint32_t *count =
                pt_map_insert(&travels, (pt_text){(const char *)visit, player_and_year}, NULL);
            if (!games || !count) {
                highest = 0;
                break;
            }
            *count += ++*games == 1;
            homes[visit[0]] = at->town;
            uint32_t round = at->round ? at->round : *games;
            towns[at->town].rounds |= round < 32 ? 1U << round : 0;
            highest = PT_MAX(highest, round);
        }
    }
    for (size_t i = 0; highest && i < visits.count; i++) {
        const char *visit = pt_map_key(&visits, i).data;
        uint32_t town = 0;
        memcpy(&town, visit + player_and_year, sizeof town);
        towns[town].players++;
        towns[town].visitors +=
            *(uint32_t *)pt_map_find(&travels, (pt_text){visit, player_and_year}) > 1;
    }
    pt_map_free(&visits);
    pt_map_free(&travels);
    return highest;
}

bool pt_find_host_towns(pt_event *event)
{
    town_counts *towns = calloc(event->towns.count + 1, sizeof *towns);
    uint32_t *homes = calloc(event->players.count, sizeof *homes);
    uint32_t highest = towns && homes ? count_towns(event, towns, homes) : 0;
    unsigned somewhere = 0;
    unsigned in_several = 0; /* the rounds that more than one town has */
    for (size_t i = 1; highest && i <= event->towns.count; i++) {
        in_several |= somewhere & towns[i].rounds;
        somewhere |= towns[i].rounds;
    }
    for (pt_pairing *at = event->pairings; highest && at < event->pairings + event->count; at++) {
        /* A record without a Site, as a bye often is, goes where its player goes. */
        uint32_t player = at->players[at->players[PT_WHITE] == PT_NO_PLAYER];
        uint32_t town = at->town ? at->town : homes[player];
        unsigned rounds = towns[town].rounds;
        bool is_whole = pt_popcount(rounds) >= ROUNDS_TO_HOST ||
                        pt_popcount(rounds & EARLY_ROUNDS) >= PT_MIN(EARLY_ROUNDS_TO_HOST, highest);
        bool is_host = is_whole && 2 * towns[town].visitors < towns[town].players &&
                       pt_popcount(rounds & in_several) >= PT_MIN(2, highest);
        at->host = is_host ? town : 0;
    }
    free(towns);
    free(homes);
    return highest != 0;
}
