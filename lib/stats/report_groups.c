/* Results by the values of fields: --by, and the report on openings. */
#include <stdlib.h>

#include "select/ratings.h"
#include "stats/html.h"
#include "stats/report.h"

/* Ratings count where both players have one. */
enum {
    RATINGS = PT_OUTCOMES,
    RATING_SUM,
    WIDTH
};

/* The columns after the keys. Only the report on openings has SHARE, and only --player has the
 * last two. */
enum {
    SCORE = 4,
    SHARE = 6,
    MEASURES = 9
};

static const char *const measures[MEASURES] = {"games", "white", "draws",     "black",      "score",
                                               "elo",   "share", "side_wins", "side_losses"};

static void put_key(pt_stats_worker *observer, const pt_cell *values)
{
    for (size_t i = 0; i < observer->query->fields.count; i++)
        pt_cell_serialize(&observer->sums.key, &values[i]);
}

static void add_game(const pt_stats_worker *observer, uint64_t *sums)
{
    unsigned white = pt_game_rating(observer->game, PT_WHITE);
    unsigned black = pt_game_rating(observer->game, PT_BLACK);
    sums += pt_stats_side_offset(observer, PT_WHITE);
    sums[observer->outcome]++;
    if (white && black && observer->kind == PT_PLAYED_GAME) {
        sums[RATINGS] += 2;
        sums[RATING_SUM] += (uint64_t)white + black;
    }
}

static void count_ply(pt_stats_worker *observer, size_t ply)
{
    pt_evaluator_seek(&observer->evaluator, ply);
    put_key(observer, pt_columns_cells(&observer->query->fields, &observer->evaluator));
    uint64_t *sums = pt_stats_row_once(observer);
    if (sums)
        add_game(observer, sums);
}

static void count_group(pt_stats_worker *observer)
{
    const pt_stats_query *question = observer->query;
    if (!question->fields.per_ply) {
        put_key(observer, observer->fields);
        add_game(observer, pt_local_sums_row(&observer->sums));
    } else if (pt_selection_is_per_ply(question->selection)) {
        const pt_hit *hits = NULL;
        size_t count = pt_selection_hits(question->selection, &observer->evaluator, &hits);
        for (size_t i = 0; i < count && hits[i].annotation == PT_MAIN_LINE; i++)
            count_ply(observer, hits[i].ply);
    } else {
        for (size_t ply = pt_columns_first_ply(observer->reader); ply <= observer->game->plies;
             ply++)
            count_ply(observer, ply);
    }
}

static bool has_measure(const pt_report_context *t, size_t measure)
{
    return measure == SHARE ? t->query->report == &pt_openings_report
                            : measure < SHARE || pt_scores_player(t);
}

/* Fills CELLS with the KEYS and the measures. GAMES is the number in all rows. */
static bool make_row(const pt_report_context *t, const pt_group *entry, size_t keys, uint64_t games,
                     pt_cell *cells)
{
    pt_cursor key = pt_cursor_of(entry->key);
    for (size_t i = 0; i < keys; i++)
        *cells++ = pt_cell_deserialize(&key);
    const pt_split_sums sums = pt_split_sums_of(t, entry->sums);
    const pt_cell values[MEASURES] = {
        PT_COLOR_CELLS(sums.all),
        pt_cell_percent(pt_score(sums.scored)),
        pt_cell_fixed(pt_ratio(sums.all[RATING_SUM], sums.all[RATINGS]), 0),
        pt_cell_percent(pt_ratio(pt_games(sums.all), games)),
        pt_cell_count(sums.scored[PT_WON]),
        pt_cell_count(pt_losses(sums.scored)),
    };
    for (size_t i = 0; i < MEASURES; i++)
        if (has_measure(t, i))
            *cells++ = values[i];
    return pt_group_sums_check_key(t->groups, pt_cursor_done(&key));
}

/* Two columns of one name would be one member in JSON. */
static const char *distinct_name(const pt_report_context *t, const char *key)
{
    static const char *const renamed[MEASURES] = {"by_games", "by_white",     "by_draws",
                                                  "by_black", "by_score",     "by_elo",
                                                  "by_share", "by_side_wins", "by_side_losses"};
    if (pt_scores_player(t) && strcmp(key, "side_score") == 0)
        return "by_side_score";
    for (size_t i = 0; i < MEASURES; i++)
        if (has_measure(t, i) && strcmp(key, measures[i]) == 0)
            return renamed[i];
    return key;
}

static void tabulate(const pt_report_context *t, const char *const *keys, size_t key_count,
                     const char *order, uint64_t games)
{
    const char **names = calloc(key_count + MEASURES, sizeof *names);
    pt_cell *cells = calloc(key_count + MEASURES, sizeof *cells);
    pt_rows_check_allocation(t->rows, names && cells);
    if (names && cells) {
        pt_table_heading heading = {names, 0, .keys = key_count, .order = order};
        for (size_t i = 0; i < key_count; i++)
            names[heading.count++] = distinct_name(t, keys[i]);
        for (size_t i = 0; i < MEASURES; i++)
            if (has_measure(t, i))
                names[heading.count++] = i == SCORE ? pt_score_column(t) : measures[i];
        pt_rows_begin(t->rows, &heading);
        for (pt_group entry;
             pt_next_group(t, &entry) && make_row(t, &entry, key_count, games, cells);)
            pt_rows_add(t->rows, cells);
        pt_rows_end(t->rows);
    }
    free((void *)names);
    free(cells);
}

static void tabulate_groups(const pt_report_context *t)
{
    const pt_columns *fields = &t->query->fields;
    tabulate(t, fields->names, fields->count, t->rows->options.limit ? "games:r" : "", 0);
}

static void tabulate_openings(const pt_report_context *t)
{
    static const char *const keys[] = {"eco", "opening"};
    uint64_t games = 0;
    for (pt_group entry; pt_next_group(t, &entry);) {
        const pt_split_sums sums = pt_split_sums_of(t, entry.sums);
        games += pt_games(sums.all);
    }
    pt_group_sums_rewind(t->groups);
    tabulate(t, keys, PT_COUNT(keys), "games:r", games);
}

const pt_stats_report pt_groups_report = {
    .name = "groups",
    .title = "Results by group",
    .width = WIDTH,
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
    .width = WIDTH,
    .splits_by_player = true,
    .fields = "eco,opening",
    .count = count_group,
    .tabulate = tabulate_openings,
    .format_1 = {.width = 6, .outcome_arrays = 1},
    .html = pt_html_colors,
};
