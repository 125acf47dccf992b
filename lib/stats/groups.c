/* Results by the values of fields: --by, and the report on openings. */
#include <stdlib.h>

#include "select/tags.h"
#include "stats/page.h"
#include "stats/report.h"

/* Ratings count where both players have one. */
enum {
    RATINGS = PT_OUTCOMES,
    RATING_SUM,
    WIDTH
};

static const char *const measures[] = {"games", "white", "draws", "black", "score", "elo"};

static void put_key(pt_observer *observer, const pt_cell *values)
{
    for (size_t i = 0; i < observer->question->fields.count; i++)
        pt_cell_pack(&observer->counter.key, &values[i]);
}

static void add_game(uint64_t *sums, const pt_game *game)
{
    unsigned white = pt_game_rating(game, PT_WHITE);
    unsigned black = pt_game_rating(game, PT_BLACK);
    sums[game->result]++;
    if (white && black) {
        sums[RATINGS] += 2;
        sums[RATING_SUM] += (uint64_t)white + black;
    }
}

static void count_ply(pt_observer *observer, size_t ply)
{
    pt_evaluator_seek(&observer->evaluator, ply);
    put_key(observer, pt_columns_cells(&observer->question->fields, &observer->evaluator));
    uint64_t *sums = pt_observer_sums_once(observer);
    if (sums)
        add_game(sums, observer->game);
}

static void count_group(pt_observer *observer)
{
    const pt_question *question = observer->question;
    if (!question->fields.per_ply) {
        put_key(observer, observer->fields);
        add_game(pt_counter_sums(&observer->counter), observer->game);
    } else if (pt_selection_is_per_ply(question->selection)) {
        const pt_hit *hits = NULL;
        size_t count = pt_selection_hits(question->selection, &observer->evaluator, &hits);
        for (size_t i = 0; i < count && hits[i].note == PT_MAIN_LINE; i++)
            count_ply(observer, hits[i].ply);
    } else {
        for (size_t ply = pt_columns_first_ply(observer->reader); ply <= observer->game->plies;
             ply++)
            count_ply(observer, ply);
    }
}

/* Fills CELLS with the KEYS and the measures. */
static bool make_row(const pt_tabulation *t, const pt_tally_entry *entry, size_t keys,
                     pt_cell *cells)
{
    pt_cursor key = pt_cursor_of(entry->key);
    for (size_t i = 0; i < keys; i++)
        cells[i] = pt_cell_unpack(&key);
    const uint64_t *sums = entry->sums;
    const pt_cell values[PT_COUNT(measures)] = {
        PT_OUTCOME_CELLS(sums), pt_cell_fixed(pt_ratio(sums[RATING_SUM], sums[RATINGS]), 0)};
    memcpy(cells + keys, values, sizeof values);
    return pt_tally_require(t->tally, pt_cursor_done(&key));
}

/* Two columns of one name would be one member in JSON. */
static const char *distinct_name(const char *key)
{
    static const char *const renamed[PT_COUNT(measures)] = {"by_games", "by_white", "by_draws",
                                                            "by_black", "by_score", "by_elo"};
    for (size_t i = 0; i < PT_COUNT(measures); i++)
        if (strcmp(key, measures[i]) == 0)
            return renamed[i];
    return key;
}

static void tabulate_groups(const pt_tabulation *t)
{
    const pt_columns *fields = &t->question->fields;
    size_t width = fields->count + PT_COUNT(measures);
    const char **names = calloc(width, sizeof *names);
    pt_cell *cells = calloc(width, sizeof *cells);
    pt_rows_need_memory(t->rows, names && cells);
    if (names && cells) {
        for (size_t i = 0; i < width; i++)
            names[i] =
                i < fields->count ? distinct_name(fields->names[i]) : measures[i - fields->count];
        const pt_sheet_heading heading = {names, width, .keys = fields->count,
                                          .order = t->rows->options.limit ? "games:r" : ""};
        pt_rows_begin(t->rows, &heading);
        for (pt_tally_entry entry;
             pt_next_entry(t, &entry) && make_row(t, &entry, fields->count, cells);)
            pt_rows_add(t->rows, cells);
        pt_rows_end(t->rows);
    }
    free((void *)names);
    free(cells);
}

static void tabulate_openings(const pt_tabulation *t)
{
    static const char *const names[] = {"eco",   "opening", "games", "white", "draws",
                                        "black", "score",   "elo",   "share"};
    const pt_sheet_heading heading = {names, PT_COUNT(names), .keys = 2, .order = "games:r"};
    uint64_t games = 0;
    for (pt_tally_entry entry; pt_next_entry(t, &entry);)
        games += pt_games(entry.sums);
    pt_tally_rewind(t->tally);
    pt_rows_begin(t->rows, &heading);
    pt_cell cells[PT_COUNT(names)];
    for (pt_tally_entry entry;
         pt_next_entry(t, &entry) && make_row(t, &entry, heading.keys, cells);) {
        cells[PT_COUNT(names) - 1] = pt_cell_percent(pt_ratio(pt_games(entry.sums), games));
        pt_rows_add(t->rows, cells);
    }
    pt_rows_end(t->rows);
}

const pt_stats_report pt_groups_report = {
    .name = "groups",
    .title = "Results by group",
    .width = WIDTH,
    .count = count_group,
    .tabulate = tabulate_groups,
    .page = pt_page_of_colors,
};

const pt_stats_report pt_openings_report = {
    .name = "openings",
    .title = "Openings",
    .width = WIDTH,
    .fields = "eco,opening",
    .count = count_group,
    .tabulate = tabulate_openings,
    .page = pt_page_of_colors,
};
