/* The reports that group games by the values of fields: --by, and "openings", which groups by eco
 * and opening. */
#include <stdlib.h>

#include "stats/report.h"

/* The sums are White's outcomes, and then these. Ratings are counted only if both players have
 * one. */
enum {
    GROUP_RATINGS = PT_OUTCOMES,
    GROUP_RATING_SUM,
    GROUP_WIDTH
};

/* The columns after the keys. Only the report on openings has SHARE, and only --player has the
 * last two. */
enum {
    SCORE = 4,
    SHARE = 6,
    MEASURES = 9
};

/* Each name follows "by_", which a key gets in front if it has the same name as a measure. */
static const char *const by_measures[MEASURES] = {"by_games", "by_white",     "by_draws",
                                                  "by_black", "by_score",     "by_elo",
                                                  "by_share", "by_side_wins", "by_side_losses"};

static void add_group_key(pt_stats_worker *worker, const pt_cell *values)
{
    for (size_t i = 0; i < worker->query->fields.count; i++)
        pt_cell_serialize(&worker->sums.key, &values[i]);
}

static void add_game(const pt_stats_worker *worker, uint64_t *sums)
{
    unsigned white = pt_game_rating(worker->game, PT_WHITE);
    unsigned black = pt_game_rating(worker->game, PT_BLACK);
    sums += pt_stats_side_offset(worker, PT_WHITE);
    sums[worker->outcome]++;
    if (white && black && worker->kind == PT_PLAYED_GAME) {
        sums[GROUP_RATINGS] += 2;
        sums[GROUP_RATING_SUM] += (uint64_t)white + black;
    }
}

/* Counts the game for the values at the evaluator's ply, unless it already had those values. */
static void count_ply(pt_stats_worker *worker)
{
    add_group_key(worker, pt_columns_cells(&worker->query->fields, &worker->evaluator));
    uint64_t *sums = pt_stats_row_once(worker);
    if (sums)
        add_game(worker, sums);
}

/* Only the main line counts, and its hits come first. */
static pt_status count_hit(void *worker, pt_evaluator *eval, pt_hit hit)
{
    (void)eval;
    if (hit.annotation != PT_MAIN_LINE)
        return PT_END;
    count_ply(worker);
    return PT_OK;
}

static void count_group(pt_stats_worker *worker)
{
    const pt_stats_query *query = worker->query;
    if (!query->fields.per_ply) {
        add_group_key(worker, worker->fields);
        add_game(worker, pt_local_sums_row(&worker->sums));
    } else if (query->selection && pt_selection_is_per_ply(query->selection)) {
        pt_selection_each_hit(query->selection, &worker->evaluator, count_hit, worker);
    } else {
        for (size_t ply = pt_columns_first_ply(worker->reader); ply <= worker->game->plies; ply++) {
            pt_evaluator_seek(&worker->evaluator, ply);
            count_ply(worker);
        }
    }
}

static bool has_measure(const pt_report_context *context, size_t measure)
{
    return measure == SHARE ? context->query->report == &pt_openings_report
                            : measure < SHARE || pt_scores_player(context);
}

/* Fills CELLS with the KEYS and the measures of one group. GAMES is the total of all groups.
 * Returns false if the key is invalid. */
static bool make_row(const pt_report_context *context, const pt_group *entry, size_t keys,
                     uint64_t games, pt_cell *cells)
{
    pt_cursor key = pt_cursor_of(entry->key);
    for (size_t i = 0; i < keys; i++)
        *cells++ = pt_cell_deserialize(&key);
    const pt_split_sums sums = pt_split_sums_of(context, entry->sums);
    const pt_cell values[MEASURES] = {
        PT_COLOR_CELLS(sums.all),
        pt_cell_percent(pt_score(sums.scored)),
        pt_cell_fixed(pt_ratio(sums.all[GROUP_RATING_SUM], sums.all[GROUP_RATINGS]), 0),
        pt_cell_percent(pt_ratio(pt_games(sums.all), games)),
        pt_cell_count(sums.scored[PT_WON]),
        pt_cell_count(pt_losses(sums.scored)),
    };
    for (size_t i = 0; i < MEASURES; i++)
        if (has_measure(context, i))
            *cells++ = values[i];
    return pt_group_sums_check_key(context->groups, pt_cursor_done(&key));
}

/* A key must not have the name of a measure, because a JSON object cannot have two members with one
 * name. */
static const char *distinct_name(const pt_report_context *context, const char *key)
{
    if (pt_scores_player(context) && strcmp(key, "side_score") == 0)
        return "by_side_score";
    for (size_t i = 0; i < MEASURES; i++)
        if (has_measure(context, i) && strcmp(key, by_measures[i] + strlen("by_")) == 0)
            return by_measures[i];
    return key;
}

static void tabulate(const pt_report_context *context, const char *const *keys, size_t key_count,
                     const char *order, uint64_t games)
{
    const char **names = calloc(key_count + MEASURES, sizeof *names);
    pt_cell *cells = calloc(key_count + MEASURES, sizeof *cells);
    pt_rows_check_allocation(context->rows, names && cells);
    if (names && cells) {
        pt_table_heading heading = {names, 0, .keys = key_count, .order = order};
        for (size_t i = 0; i < key_count; i++)
            names[heading.count++] = distinct_name(context, keys[i]);
        for (size_t i = 0; i < MEASURES; i++)
            if (has_measure(context, i))
                names[heading.count++] =
                    i == SCORE ? pt_score_column(context) : by_measures[i] + strlen("by_");
        pt_rows_begin(context->rows, &heading);
        for (pt_group entry;
             pt_next_group(context, &entry) && make_row(context, &entry, key_count, games, cells);)
            pt_rows_add(context->rows, cells);
        pt_rows_end(context->rows);
    }
    free((void *)names);
    free(cells);
}

static void tabulate_groups(const pt_report_context *context)
{
    const pt_columns *fields = &context->query->fields;
    tabulate(context, fields->names, fields->count, context->rows->options.limit ? "games:r" : "",
             0);
}

static void tabulate_openings(const pt_report_context *context)
{
    static const char *const keys[] = {"eco", "opening"};
    uint64_t games = 0;
    for (pt_group entry; pt_next_group(context, &entry);) {
        const pt_split_sums sums = pt_split_sums_of(context, entry.sums);
        games += pt_games(sums.all);
    }
    pt_group_sums_rewind(context->groups);
    tabulate(context, keys, PT_COUNT(keys), "games:r", games);
}

const pt_stats_report pt_groups_report = {
    .name = "groups",
    .title = "Results by group",
    .width = GROUP_WIDTH,
    .splits_by_player = true,
    .counts_forfeits = true,
    .count = count_group,
    .tabulate = tabulate_groups,
    .format_1 = {.width = 6, .outcome_arrays = 1},
    .html = pt_html_colors,
};

const pt_stats_report pt_openings_report = {
    .name = "openings",
    .title = "Openings",
    .width = GROUP_WIDTH,
    .splits_by_player = true,
    .fields = "eco,opening",
    .count = count_group,
    .tabulate = tabulate_openings,
    .format_1 = {.width = 6, .outcome_arrays = 1},
    .html = pt_html_colors,
};
