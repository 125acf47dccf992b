/* What a report is: a way to count a game into a tally, and a way to turn the tally into tables. */
#ifndef PT_STATS_REPORT_H
#define PT_STATS_REPORT_H

#include "select/columns.h"
#include "select/selection.h"
#include "stats/elo_sprt.h"
#include "stats/forfeits_byes.h"
#include "stats/group_sums.h"
#include "stats/order_limit.h"
#include "stats/outcomes.h"
#include "stats/standings.h"

typedef struct pt_stats_report pt_stats_report;

/* What is counted. Any thread may read it. */
typedef struct pt_stats_query {
    const pt_stats_report *report;
    pt_columns fields; /* compiled from the report's own, or from --by */
    const pt_selection *selection;
    size_t min_plies; /* for how many plies material must stand; 0: the report decides */
    bool has_player;  /* --player is part of the question, which may come from a saved run */
    bool lacks_sides; /* a saved run of format 1 does not say which colour that player had */
} pt_stats_query;

/* How the counts are shown. None of this has a bearing on the tally. */
typedef struct pt_stats_display {
    pt_row_options rows;
    pt_table_style style;
    bool as_html, color;
    pt_text subject; /* for the top of a page */
    size_t memory;
    bool has_sprt;
    pt_sprt sprt;
    pt_tournament_rules tournament;
} pt_stats_display;

/* One thread's view of a selected game. */
typedef struct pt_stats_worker {
    const pt_stats_query *query;
    const pt_game *game;
    const pt_reader *reader; /* whose game it is */
    const pt_cell *fields;   /* their values, unless they depend on the ply */
    pt_record_kind kind;
    size_t outcome; /* White's */
    pt_color side;  /* of --player, if the question has one */
    pt_evaluator evaluator;
    pt_local_sums sums;
    pt_map seen;
} pt_stats_worker;

/* As pt_local_sums_row, but NULL if this game has had that key before. */
uint64_t *pt_stats_row_once(pt_stats_worker *worker);

/* What a report makes its tables from, and where they go. */
typedef struct pt_report_context {
    const pt_stats_query *query;
    const pt_stats_display *display;
    pt_group_sums *groups;
    pt_rows *rows;
} pt_report_context;

/* As pt_group_sums_next, but also false once the rows have failed. */
static inline bool pt_next_group(const pt_report_context *context, pt_group *entry)
{
    return pt_rows_ok(context->rows) && pt_group_sums_next(context->groups, entry);
}

/* Where each key is one byte below COUNT: copies its sums to that row of the array SUMS. Its rows
 * are as wide as the tally. */
void pt_read_indexed_groups(const pt_report_context *context, uint64_t *sums, size_t count);

/* A key's outcomes are those of one side: White, say, or the side with more material. To turn them
 * into those of --player, a report that SPLITS_BY_PLAYER keeps the sums of each key twice: first
 * for the games in which the player was that side, and then for the others. */

enum {
    PT_MAX_SPLIT_WIDTH = 12 /* the greatest width of such a report */
};

/* The number of sums a key. */
size_t pt_report_width(const pt_stats_report *report, bool has_player);

/* Where this game goes among the sums of a key whose outcomes are those of SIDE. */
size_t pt_stats_side_offset(const pt_stats_worker *worker, pt_color side);

/* The sums of one key of such a report. They begin with outcomes. */
typedef struct pt_split_sums {
    const uint64_t *own;      /* where the player was the key's side; all, if there is no player */
    const uint64_t *opposing; /* where the opponent was */
    uint64_t all[PT_MAX_SPLIT_WIDTH];
    uint64_t scored[PT_OUTCOMES]; /* all outcomes, from the view of whoever the scores are for */
} pt_split_sums;

pt_split_sums pt_split_sums_of(const pt_report_context *context, const uint64_t *sums);

/* Whether the scores are those of --player. */
static inline bool pt_scores_player(const pt_report_context *context)
{
    return context->query->has_player && !context->query->lacks_sides;
}

static inline const char *pt_score_column(const pt_report_context *context)
{
    return pt_scores_player(context) ? "side_score" : "score";
}

/* The names of the five PT_OUTCOME_CELLS. */
#define PT_OUTCOME_COLUMNS(context)                                                                \
    "games", pt_scores_player(context) ? "side_wins" : "wins", "draws",                            \
        pt_scores_player(context) ? "side_losses" : "losses", pt_score_column(context)

struct pt_stats_report {
    const char *name;
    const char *title;
    size_t width; /* sums a key */
    bool splits_by_player;
    bool takes_min_plies;
    bool counts_forfeits, counts_byes;
    pt_needs needs;     /* read before COUNT is called */
    const char *fields; /* that COUNT is given, or NULL */
    void (*count)(pt_stats_worker *worker);

    /* Makes at least one table, also of an empty tally. It trusts no key. */
    void (*tabulate)(const pt_report_context *context);

    /* For the saved runs of format 1, which lack the irregular results. They have WIDTH sums a
     * key, which begin with OUTCOME_ARRAYS arrays of outcomes. UPGRADE is NULL unless the keys have
     * changed too: then it adds an old entry to the tally. */
    struct {
        size_t width, outcome_arrays;
        pt_status (*upgrade)(pt_group old, pt_group_sums *groups, pt_error *error);
    } format_1;

    pt_table_renderer *terminal; /* in place of an aligned table, or NULL */
    pt_table_renderer *html;
};

extern const pt_stats_report pt_summary_report, pt_groups_report, pt_players_report,
    pt_openings_report, pt_endings_report, pt_material_report, pt_phases_report, pt_squares_report,
    pt_crosstable_report, pt_match_report;

/* The words of --report, and then NULL. They lack "groups", which --by chooses. */
extern const char *const pt_stats_report_names[];

/* NULL if there is none. */
const pt_stats_report *pt_stats_report_named(pt_text name);

/* A tag's VALUE as a key has it: empty if it says nothing. */
static inline pt_text pt_tag_or_empty(pt_text value)
{
    return pt_tag_is_missing(value) ? PT_TEXT("") : value;
}

#endif
