/* Ranks the players of one tournament: adds up their points, detects a round robin or a Swiss, and
 * applies the tie-breaks. */
#ifndef PT_STATS_STANDINGS_H
#define PT_STATS_STANDINGS_H

#include "base/hash_map.h"
#include "game/date.h"
#include "stats/forfeits_byes.h"
#include "stats/outcomes.h"

/* The result of a comparison function for qsort. */
#define PT_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef enum pt_system {
    PT_ANY_SYSTEM,
    PT_ROUND_ROBIN,
    PT_SWISS
} pt_system;

typedef enum pt_tiebreak {
    PT_SONNEBORN_BERGER,
    PT_BUCHHOLZ,
    PT_BUCHHOLZ_CUT1,
    PT_BUCHHOLZ_MEDIAN,
    PT_DIRECT_ENCOUNTER,
    PT_PROGRESSIVE,
    PT_NUMBER_OF_WINS,
    PT_TIEBREAKS
} pt_tiebreak;

/* Their names in that order, and then NULL. */
extern const char *const pt_system_names[];
extern const char *const pt_tiebreak_names[];

/* Points are kept in hundredths, and tie-breaks in ten thousandths, so that both are whole and
 * ties are exact. */
enum {
    PT_POINT = 100,
    PT_TIEBREAK_POINT = PT_POINT * PT_POINT
};

typedef struct pt_tournament_rules {
    pt_system system;
    double points[PT_OUTCOMES];
    pt_tiebreak tiebreaks[PT_TIEBREAKS]; /* none: those usual for the system */
    size_t tiebreak_count;
} pt_tournament_rules;

/* Points of 1, 1/2 and 0, with the system detected from the games. */
pt_tournament_rules pt_default_tournament_rules(void);

typedef struct pt_entrant pt_entrant;

/* A game from one player's point of view. GAMES is more than 1 only if several games agree in all
 * other members. */
typedef struct pt_encounter {
    pt_entrant *player;
    pt_entrant *opponent; /* NULL for a bye, and if the name is unknown */
    uint32_t round;       /* 0 if it is unknown */
    pt_color color;
    size_t outcome; /* the player's */
    pt_record_kind kind;
    uint64_t games;
} pt_encounter;

struct pt_entrant {
    pt_text name;
    uint64_t ratings, rating_sum;
    bool has_played_rated; /* those are from played games, and not from forfeits or byes */

    /* From pt_standings_rank. */
    pt_encounter *encounters; /* by round */
    size_t encounter_count;
    uint64_t outcomes[PT_OUTCOMES]; /* of the games that were played */
    double points, performance;
    double adjusted_points; /* what the player counts for in the opponents' tie-breaks */
    double tiebreaks[PT_TIEBREAKS];
    size_t number; /* its place in the table, from 1 */
    size_t rank;   /* the same, but shared where nothing breaks the tie */

    double sort_value;             /* scratch: the value that is being sorted by */
    const pt_entrant *last_met_by; /* scratch for have_all_met */
};

/* All zeros is a tournament with no games. */
typedef struct pt_standings {
    pt_date first_day; /* decides which edition of FIDE's rules holds; zeros if it is unknown */
    pt_map entrants;
    pt_encounter *encounters;
    size_t encounter_count, encounter_capacity;

    /* From pt_standings_rank. */
    pt_entrant **ranking;
    pt_system system;
    uint32_t rounds;
} pt_standings;

/* The entrant NAME, who is added if new. NULL if memory ran out. */
pt_entrant *pt_standings_entrant(pt_standings *standings, pt_text name);

/* Adds WHITE's encounter, and the same for Black. One of its two players may be NULL. These two
 * return false if memory ran out. */
bool pt_standings_add(pt_standings *standings, pt_encounter white);
bool pt_standings_rank(pt_standings *standings, const pt_tournament_rules *rules);

/* How many games of ENCOUNTER have a result, including forfeits and byes. */
static inline uint64_t pt_encounter_decided(const pt_encounter *encounter)
{
    return encounter->outcome != PT_UNFINISHED || encounter->kind == PT_BYE ? encounter->games : 0;
}

/* The player's points from ENCOUNTER. If a loss gives points, only a game that was played earns
 * them. */
static inline double pt_encounter_points(const pt_encounter *encounter,
                                         const pt_tournament_rules *rules)
{
    size_t own = pt_own_outcome(encounter->outcome);
    bool earns_nothing =
        own == PT_UNFINISHED || (own == PT_LOST && encounter->kind != PT_PLAYED_GAME);
    return earns_nothing ? 0 : (double)encounter->games * rules->points[own];
}

/* For pt_standings_rank: sets all tie-breaks except the direct encounter, which depends on who else
 * is tied. The system, the ranking, and each entrant's encounters and points must be set. */
void pt_compute_tiebreaks(pt_standings *standings, const pt_tournament_rules *rules);

size_t pt_standings_memory(const pt_standings *standings);

/* Leaves a tournament with no games. */
void pt_standings_free(pt_standings *standings);

#endif
