/* The interface that every report implements. A report has two functions: COUNT adds one game to
 * the groups of group_sums.h, and TABULATE turns the finished groups into tables. Each report is in
 * a file report_NAME.c. */
#ifndef PT_STATS_REPORT_H
#define PT_STATS_REPORT_H

#include "select/columns.h"
#include "select/ratings.h"
#include "select/selection.h"
#include "stats/aggregates.h"
#include "stats/elo_sprt.h"
#include "stats/forfeits_byes.h"
#include "stats/group_sums.h"
#include "stats/order_limit.h"
#include "stats/outcomes.h"
#include "stats/renderers.h"
#include "stats/standings.h"

typedef struct pt_stats_report pt_stats_report;

/* What is to be counted. It is read-only, so threads may share it. */
typedef struct pt_stats_query {
    const pt_stats_report *report;
    pt_columns fields; /* the report's own fields, or those of --by and then the aggregates */
    pt_aggregates aggregates;
    const pt_selection *selection; /* NULL for all games */
    size_t min_plies;              /* --for; 0 means the report's default */
    bool has_player;               /* --player was given, here or in a saved run */
    bool lacks_sides;              /* a saved run of format 1 lacks that player's colour */
} pt_stats_query;

/* Returns empty groups with the right sums for QUERY, or NULL if memory ran out. */
pt_group_sums *pt_stats_groups_new(const pt_stats_query *query, size_t memory);

typedef struct pt_rating_options {
    pt_text anchor;         /* a player's name, or empty */
    double level;           /* the anchor's rating, or else the average */
    double white_advantage; /* NAN to estimate it */
} pt_rating_options;

/* How the counts are shown. None of this affects the counting, so it can change at a merge. */
typedef struct pt_stats_display {
    pt_row_options rows;
    pt_table_style style;
    bool as_html, color;
    pt_text subject; /* for the top of a page */
    size_t memory;
    bool has_sprt;
    pt_sprt sprt;
    pt_tournament_rules tournament;
    pt_rating_options ratings;
} pt_stats_display;

/* One thread's state while it counts. The members down to SIDE describe the current game. */
typedef struct pt_stats_worker {
    const pt_stats_query *query;
    const pt_game *game;
    const pt_reader *reader; /* whose game it is */
    const pt_cell *fields;   /* their values, unless they depend on the ply */
    pt_record_kind kind;
    size_t outcome; /* White's */
    pt_color side;  /* the colour of --player, if the query has one */
    pt_evaluator evaluator;
    pt_local_sums sums;
    pt_map seen;
} pt_stats_worker;

/* Like pt_local_sums_row, but returns NULL if the current game has already used this key. A game is
 * thus counted only once in each group. */
uint64_t *pt_stats_row_once(pt_stats_worker *worker);

/* What TABULATE reads from, and where it sends its rows. */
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

/* For a report whose keys are single bytes below COUNT: copies the sums of each key to that row of
 * the array SUMS. Each row of SUMS is pt_group_sums_width numbers wide. */
void pt_read_indexed_groups(const pt_report_context *context, uint64_t *sums, size_t count);

/* The outcomes of a group are seen from one side, such as White or the side with more material.
 * With --player they must be shown from the player's side instead. So a report with
 * SPLITS_BY_PLAYER then keeps two sets of sums for each key: first for the games in which the
 * player was that side, and then for the games in which the opponent was. */

enum {
    PT_MAX_SPLIT_WIDTH = 12 /* the greatest width of such a report */
};

/* The number of sums for each key, without those of the aggregates, which follow them. */
size_t pt_report_width(const pt_stats_report *report, bool has_player);

/* The offset of the set of sums that the current game belongs to, in a group whose outcomes are
 * seen from SIDE. */
size_t pt_stats_side_offset(const pt_stats_worker *worker, pt_color side);

/* The two sets of sums of one group, and their totals. Each set begins with outcomes. */
typedef struct pt_split_sums {
    const uint64_t *own;      /* the player was the group's side; all games if no player */
    const uint64_t *opposing; /* where the opponent was */
    uint64_t all[PT_MAX_SPLIT_WIDTH];
    uint64_t scored[PT_OUTCOMES]; /* all outcomes, from the player's side if there is one */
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
    size_t width; /* sums for each key */
    bool splits_by_player;
    bool takes_min_plies;
    bool counts_forfeits, counts_byes;
    pt_needs needs;     /* read before COUNT is called */
    const char *fields; /* evaluated for COUNT; may be NULL */
    void (*count)(pt_stats_worker *worker);

    /* Makes at least one table, even if there are no groups. It must validate the keys, because
     * they may come from a damaged file. */
    void (*tabulate)(const pt_report_context *context);

    /* How to read saved runs of format 1, which lack the irregular results. Each of their keys has
     * WIDTH sums, which begin with OUTCOME_ARRAYS arrays of four outcomes. UPGRADE is needed only
     * if the keys have changed too; it adds an old group to GROUPS. */
    struct {
        size_t width, outcome_arrays;
        pt_status (*upgrade)(pt_group old, pt_group_sums *groups, pt_error *error);
    } format_1;

    pt_table_renderer *terminal; /* in place of an aligned table, or NULL */
    pt_table_renderer *html;
};

extern const pt_stats_report pt_summary_report, pt_groups_report, pt_players_report,
    pt_openings_report, pt_endings_report, pt_material_report, pt_phases_report, pt_squares_report,
    pt_crosstable_report, pt_match_report, pt_dossier_report, pt_mistakes_report, pt_ratings_report;

/* The values of --report, and then NULL. "groups" is not among them, because --by selects it. */
extern const char *const pt_stats_report_names[];

/* NULL if there is none. */
const pt_stats_report *pt_stats_report_named(pt_text name);

/* A tag's VALUE for use in a key. "?" and "-" become empty, so that all unknown values form one
 * group. */
static inline pt_text pt_tag_or_empty(pt_text value)
{
    return pt_tag_is_missing(value) ? PT_TEXT("") : value;
}

#endif
