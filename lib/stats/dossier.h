/* The counts behind the report "dossier": one player's results by colour, by opening, and in a
 * trie of the first moves. report_dossier.c chooses the rows that are shown. */
#ifndef PT_STATS_DOSSIER_H
#define PT_STATS_DOSSIER_H

#include "stats/report.h"

/* The sums of a group: the player's outcomes, and then these. */
enum {
    PT_DOSSIER_RATED = PT_OUTCOMES,            /* the outcomes against rated opponents */
    PT_DOSSIER_OPPONENT_SUM = 2 * PT_OUTCOMES, /* of their ratings */
    PT_DOSSIER_WIDTH
};

typedef enum pt_dossier_period {
    PT_ALL_TIME,
    PT_RECENT,
    PT_EARLIER, /* a game without a date is neither recent nor earlier */
    PT_PERIODS
} pt_dossier_period;

/* An opening or a line. The line without moves is the root, and has all games with its colour. */
typedef struct pt_dossier_entry {
    pt_color color;
    bool is_opening;
    pt_text name; /* of a line, its moves: "1. e4 e5 2. Nf3" */
    size_t plies;
    unsigned last_year;
    uint64_t sums[PT_PERIODS][PT_DOSSIER_WIDTH];
    struct pt_dossier_entry *parent;                     /* of an opening, the root */
    struct pt_dossier_entry *first_child, *next_sibling; /* lines only; the most played first */
} pt_dossier_entry;

typedef struct pt_dossier {
    pt_map entries;             /* of pt_dossier_entry; a parent comes before its children */
    pt_dossier_entry *roots[2]; /* NULL if the player never had this colour */
    uint32_t recent_since[2];   /* the date of the first recent game, as YYYYMMDD, or 0 */
} pt_dossier;

void pt_dossier_count(pt_stats_worker *worker);

/* Fills DOSSIER from the groups. A failure is recorded in the rows or the groups. In any case the
 * caller frees dossier->entries. */
void pt_dossier_read(const pt_report_context *context, pt_dossier *dossier);

static inline uint64_t pt_dossier_games(const pt_dossier_entry *entry, pt_dossier_period period)
{
    return pt_games(entry->sums[period]);
}

#endif
