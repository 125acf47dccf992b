/* What a report is: a way to count a game into a tally, and a way to turn the tally into tables. */
#ifndef PT_STATS_REPORT_H
#define PT_STATS_REPORT_H

#include "select/columns.h"
#include "select/selection.h"
#include "stats/elo.h"
#include "stats/outcomes.h"
#include "stats/rows.h"
#include "stats/standings.h"
#include "stats/tally.h"

typedef struct pt_stats_report pt_stats_report;

/* What is counted. Any thread may read it. */
typedef struct pt_question {
    const pt_stats_report *report;
    pt_columns fields; /* compiled from the report's own, or from --by */
    const pt_selection *selection;
    size_t lasting;             /* for how many plies material must stand; 0: the report decides */
    const char *const *players; /* as --player has them */
    size_t player_count;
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

/* Where each key is one byte below COUNT: copies its sums to that row of the array SUMS. */
void pt_read_numbered(const pt_tabulation *t, uint64_t *sums, size_t count);

struct pt_stats_report {
    const char *name;
    const char *title;
    size_t width; /* sums a key */
    bool takes_lasting;
    pt_needs needs;     /* read before COUNT is called */
    const char *fields; /* that COUNT is given, or NULL */
    void (*count)(pt_observer *observer);

    /* Makes at least one table, also of an empty tally. It trusts no key. */
    void (*tabulate)(const pt_tabulation *t);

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
