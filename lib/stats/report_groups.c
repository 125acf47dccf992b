/* The reports that group games by the values of fields: --by, and "openings", which groups by eco
 * and opening. */
#include <stdio.h>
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

_Static_assert(2 * GROUP_WIDTH + 4 * PT_MAX_AGGREGATES <= PT_MAX_GROUP_WIDTH,
               "a group holds all aggregates");

/* The query's other fields are its aggregates. */
static size_t group_key_count(const pt_stats_query *query)
{
    return query->fields.count - pt_aggregate_count(&query->aggregates);
}

static void add_group_key(pt_stats_worker *worker, const pt_cell *values)
{
    for (size_t i = 0, keys = group_key_count(worker->query); i < keys; i++)
        pt_cell_serialize(&worker->sums.key, &values[i]);
}

/* Adds those of the aggregates' VALUES that belong to a ply, or else those of the whole game. */
static void add_aggregates(const pt_stats_query *query, const pt_cell *values, bool of_ply,
                           uint64_t *sums)
{
    size_t keys = group_key_count(query);
    for (size_t i = keys; i < query->fields.count; i++)
        if (pt_columns_item_is_per_ply(&query->fields, i) == of_ply)
            pt_aggregate_add(&query->aggregates, i - keys, &values[i],
                             sums + pt_report_width(query->report, query->has_player));
}

static void add_game(const pt_stats_worker *worker, const pt_cell *values, uint64_t *sums)
{
    add_aggregates(worker->query, values, false, sums);
    unsigned white = pt_game_rating(worker->game, PT_WHITE);
    unsigned black = pt_game_rating(worker->game, PT_BLACK);
    sums += pt_stats_side_offset(worker, PT_WHITE);
    sums[worker->outcome]++;
    if (white && black && worker->kind == PT_PLAYED_GAME) {
        sums[GROUP_RATINGS] += 2;
        sums[GROUP_RATING_SUM] += (uint64_t)white + black;
    }
}

/* Counts the game for the values at the evaluator's ply, unless it already had those values.
 * Returns the values. */
static const pt_cell *count_game_once(pt_stats_worker *worker)
{
    const pt_cell *values = pt_columns_cells(&worker->query->fields, &worker->evaluator);
    add_group_key(worker, values);
    uint64_t *sums = pt_stats_row_once(worker);
    if (sums)
        add_game(worker, values, sums);
    return values;
}

static void count_ply(pt_stats_worker *worker)
{
    const pt_cell *values = count_game_once(worker);
    if (pt_aggregate_count(&worker->query->aggregates)) {
        add_group_key(worker, values);
        add_aggregates(worker->query, values, true, pt_local_sums_row(&worker->sums));
    }
}

static bool has_ply_key(const pt_stats_query *query)
{
    for (size_t i = 0; i < group_key_count(query); i++)
        if (pt_columns_item_is_per_ply(&query->fields, i))
            return true;
    return false;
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
        add_game(worker, worker->fields, pt_local_sums_row(&worker->sums));
        return;
    }
    /* An aggregate over plies must not change which games count, such as those without moves. */
    if (!has_ply_key(query)) {
        pt_evaluator_seek(&worker->evaluator, 0);
        count_game_once(worker);
    }
    if (query->selection && pt_selection_is_per_ply(query->selection)) {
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

/* Fills CELLS with the KEYS, the measures and the aggregates of one group. GAMES is the total of
 * all groups. Returns false if the key is invalid. */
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
    const pt_stats_query *query = context->query;
    for (size_t i = 0; i < pt_aggregate_count(&query->aggregates); i++)
        *cells++ = pt_aggregate_result(
            &query->aggregates, i, entry->sums + pt_report_width(query->report, query->has_player));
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

/* Appends the aggregates' columns, such as mean_plies, to NAMES. ARENA holds their text. */
static void name_aggregates(const pt_report_context *context, pt_arena *arena, const char **names,
                            size_t *count)
{
    const pt_stats_query *query = context->query;
    for (size_t i = 0; i < pt_aggregate_count(&query->aggregates); i++) {
        const char *kind = pt_aggregate_names[pt_aggregate_kind_of(&query->aggregates, i)];
        const char *expression = query->fields.names[group_key_count(query) + i];
        size_t size = strlen(kind) + strlen(expression) + sizeof "_";
        char *name = pt_arena_alloc(arena, size);
        if (!pt_rows_check_allocation(context->rows, name != NULL) || !name)
            return;
        snprintf(name, size, "%s_%s", kind, expression);
        pt_printer *printer = &context->rows->printer;
        for (size_t j = 0; j < *count; j++)
            if (strcmp(names[j], name) == 0)
                printer->status =
                    pt_fail(printer->error, PT_ERR_USAGE, "two columns would be called %s", name);
        names[(*count)++] = name;
    }
}

static void tabulate(const pt_report_context *context, const char *const *keys, size_t key_count,
                     const char *order, uint64_t games)
{
    size_t most_columns = key_count + MEASURES + PT_MAX_AGGREGATES;
    const char **names = calloc(most_columns, sizeof *names);
    pt_cell *cells = calloc(most_columns, sizeof *cells);
    pt_arena arena = {0};
    pt_rows_check_allocation(context->rows, names && cells);
    if (names && cells) {
        pt_table_heading heading = {names, 0, .keys = key_count, .order = order};
        for (size_t i = 0; i < key_count; i++)
            names[heading.count++] = distinct_name(context, keys[i]);
        for (size_t i = 0; i < MEASURES; i++)
            if (has_measure(context, i))
                names[heading.count++] =
                    i == SCORE ? pt_score_column(context) : by_measures[i] + strlen("by_");
        name_aggregates(context, &arena, names, &heading.count);
        pt_rows_begin(context->rows, &heading);
        for (pt_group entry;
             pt_next_group(context, &entry) && make_row(context, &entry, key_count, games, cells);)
            pt_rows_add(context->rows, cells);
        pt_rows_end(context->rows);
    }
    free((void *)names);
    free(cells);
    pt_arena_free(&arena);
}

static void tabulate_groups(const pt_report_context *context)
{
    const pt_stats_query *query = context->query;
    tabulate(context, query->fields.names, group_key_count(query),
             context->rows->options.limit ? "games:r" : "", 0);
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
