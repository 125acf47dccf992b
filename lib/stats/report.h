/* What a report is: a way to count a game into a tally, and a way to turn the tally into tables. */
#ifndef PT_STATS_REPORT_H
#define PT_STATS_REPORT_H

#include "select/columns.h"
#include "select/selection.h"
#include "stats/elo.h"
#include "stats/outcomes.h"
#include "stats/rows.h"
#include "stats/scoring.h"
#include "stats/standings.h"
#include "stats/tally.h"

typedef struct pt_stats_report pt_stats_report;

/* What is counted. Any thread may read it. */
typedef struct pt_question {
    const pt_stats_report *report;
    pt_columns fields; /* compiled from the report's own, or from --by */
    const pt_selection *selection;
    size_t lasting;   /* for how many plies material must stand; 0: the report decides */
    bool has_player;  /* --player is part of the question, which may come from a saved run */
    bool lacks_sides; /* a saved run of format 1 does not say which colour that player had */
} pt_question;

/* How the counts are shown. None of this has a bearing on the tally. */
typedef struct pt_presentation {
    pt_row_options rows;
    pt_table_style style;
    bool as_page, color;
    pt_text subject; /* for the top of a page */
    size_t memory;
    bool has_sprt;
    pt_sprt sprt;
    pt_tournament_rules tournament;
} pt_presentation;

/* One thread's view of a selected game. */
typedef struct pt_observer {
    const pt_question *question;
    const pt_game *game;
    const pt_reader *reader; /* whose game it is */
    const pt_cell *fields;   /* their values, unless they depend on the ply */
    pt_record_kind kind;
    size_t outcome; /* White's */
    pt_color side;  /* of --player, if the question has one */
    pt_evaluator evaluator;
    pt_counter counter;
    pt_map seen;
} pt_observer;

/* As pt_counter_sums, but NULL if this game has had that key before. */
uint64_t *pt_observer_sums_once(pt_observer *observer);

/* What a report makes its tables from, and where they go. */
typedef struct pt_tabulation {
    const pt_question *question;
    const pt_presentation *presentation;
    pt_tally *tally;
    pt_rows *rows;
} pt_tabulation;

/* As pt_tally_next, but also false once the rows have failed. */
static inline bool pt_next_entry(const pt_tabulation *t, pt_tally_entry *entry)
{
    return pt_rows_ok(t->rows) && pt_tally_next(t->tally, entry);
}

/* Where each key is one byte below COUNT: copies its sums to that row of the array SUMS. Its rows
 * are as wide as the tally. */
void pt_read_numbered(const pt_tabulation *t, uint64_t *sums, size_t count);

/* A key's outcomes are those of one side: White, say, or the side with more material. To turn them
 * into those of --player, a report that SPLITS_BY_PLAYER keeps the sums of each key twice: first
 * for the games in which the player was that side, and then for the others. */

enum {
    PT_WIDEST_SPLIT = 12 /* the greatest width of such a report */
};

/* The number of sums a key. */
size_t pt_report_width(const pt_stats_report *report, bool has_player);

/* Where this game goes among the sums of a key whose outcomes are those of SIDE. */
size_t pt_observer_offset(const pt_observer *observer, pt_color side);

/* The sums of one key of such a report. They begin with outcomes. */
typedef struct pt_split_sums {
    const uint64_t *own;      /* where the player was the key's side; all, if there is no player */
    const uint64_t *opposing; /* where the opponent was */
    uint64_t all[PT_WIDEST_SPLIT];
    uint64_t scored[PT_OUTCOMES]; /* all outcomes, from the view of whoever the scores are for */
} pt_split_sums;

pt_split_sums pt_split_sums_of(const pt_tabulation *t, const uint64_t *sums);

/* Whether the scores are those of --player. */
static inline bool pt_scores_player(const pt_tabulation *t)
{
    return t->question->has_player && !t->question->lacks_sides;
}

static inline const char *pt_score_column(const pt_tabulation *t)
{
    return pt_scores_player(t) ? "side_score" : "score";
}

/* The names of the five PT_OUTCOME_CELLS. */
#define PT_OUTCOME_COLUMNS(t)                                                                      \
    "games", pt_scores_player(t) ? "side_wins" : "wins", "draws",                                  \
        pt_scores_player(t) ? "side_losses" : "losses", pt_score_column(t)

struct pt_stats_report {
    const char *name;
    const char *title;
    size_t width; /* sums a key */
    bool splits_by_player;
    bool takes_lasting;
    bool counts_forfeits, counts_byes;
    pt_needs needs;     /* read before COUNT is called */
    const char *fields; /* that COUNT is given, or NULL */
    void (*count)(pt_observer *observer);

    /* Makes at least one table, also of an empty tally. It trusts no key. */
    void (*tabulate)(const pt_tabulation *t);

    /* For the saved runs of format 1, which lack the irregular results. They have WIDTH sums a
     * key, which begin with OUTCOME_ARRAYS arrays of outcomes. UPGRADE is NULL unless the keys have
     * changed too: then it adds an old entry to the tally. */
    struct {
        size_t width, outcome_arrays;
        pt_status (*upgrade)(pt_tally_entry old, pt_tally *tally, pt_error *error);
    } format_1;

    pt_view *terminal; /* in place of an aligned table, or NULL */
    pt_view *page;
};

extern const pt_stats_report pt_summary_report, pt_groups_report, pt_players_report,
    pt_openings_report, pt_endings_report, pt_material_report, pt_phases_report, pt_squares_report,
    pt_crosstable_report, pt_match_report;

/* The words of --report, and then NULL. They lack "groups", which --by chooses. */
extern const char *const pt_stats_report_names[];

/* NULL if there is none. */
const pt_stats_report *pt_stats_report_named(pt_text name);

/* A tag's VALUE as a key has it: empty if it says nothing. */
static inline pt_text pt_known(pt_text value)
{
    return pt_tag_is_missing(value) ? PT_TEXT("") : value;
}

#endif
