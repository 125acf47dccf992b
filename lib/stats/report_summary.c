/* The summary: totals, and then a table for each way of dividing the games. */
#include <stdio.h>

#include "game/date.h"
#include "game/result.h"
#include "select/ratings.h"
#include "stats/html.h"
#include "stats/report.h"
#include "stats/terminal.h"

/* A key is one of these, and then a number or a name. Its sums are outcomes. */
typedef enum section {
    LENGTHS, /* in plies */
    DATES,   /* from pack_date */
    RATINGS,
    ENDINGS,
    PLAYERS,
    OPENINGS,
    FORFEITS, /* these two have one key each */
    BYES,
    SECTIONS
} section;

enum {
    LEADERS = 10,
    MOST_BINS = 16,
    LABEL_SIZE = 32,
    MONTH = 32,
    YEAR = 16 * MONTH
};

/* A number that orders dates and leaves few gaps; 0 if the year is unknown. */
static uint32_t pack_date(pt_date date)
{
    return date.year ? date.year * YEAR + date.month * MONTH + (date.month ? date.day : 0) : 0;
}

/* The index of the sum to which the game adds, where a key has the outcomes of SIDE. */
static size_t index_for(const pt_stats_worker *observer, pt_color side)
{
    return pt_stats_side_offset(observer, side) + pt_outcome_for(side, observer->outcome);
}

static uint64_t *sums_of_name(pt_stats_worker *observer, section part, pt_text name)
{
    pt_buffer_add_char(&observer->sums.key, (char)part);
    pt_buffer_add_text(&observer->sums.key, name);
    return pt_local_sums_row(&observer->sums);
}

static void count_summary(pt_stats_worker *observer)
{
    const pt_game *game = observer->game;
    const pt_cell *ending = &observer->fields[0];
    const pt_cell *opening = &observer->fields[1];
    size_t whites = index_for(observer, PT_WHITE);
    if (observer->kind == PT_BYE) {
        sums_of_name(observer, BYES, PT_TEXT(""))[whites]++;
        return;
    }
    if (observer->kind == PT_FORFEIT)
        sums_of_name(observer, FORFEITS, PT_TEXT(""))[whites]++;
    else
        pt_local_sums_row_at(&observer->sums, LENGTHS, (uint32_t)game->plies)[whites]++;
    pt_local_sums_row_at(&observer->sums, DATES, pack_date(pt_game_date(game)))[whites]++;
    if (ending->kind == PT_CELL_TEXT)
        sums_of_name(observer, ENDINGS, ending->text)[whites]++;
    if (opening->kind == PT_CELL_TEXT) {
        pt_text name = opening->text;
        pt_text family = name;
        pt_text_split(&name, ':', &family);
        sums_of_name(observer, OPENINGS, family)[whites]++;
    }
    for (pt_color side = PT_WHITE; side <= PT_BLACK; side++) {
        pt_text name = pt_tag_or_empty(pt_game_tag(game, pt_player_tag(side)));
        unsigned rating = pt_game_rating(game, side);
        size_t index = index_for(observer, side);
        if (name.size)
            sums_of_name(observer, PLAYERS, name)[index]++;
        if (rating && observer->kind == PT_PLAYED_GAME)
            pt_local_sums_row_at(&observer->sums, RATINGS, rating)[index]++;
    }
}

/* An entry of the tally, and the reading that stands at it. */
typedef struct item {
    section part; /* SECTIONS at the end */
    uint32_t number;
    pt_text name;
    pt_split_sums sums;
} item;

static void advance(const pt_report_context *t, item *at)
{
    pt_group entry;
    do {
        at->part = SECTIONS;
        if (!pt_next_group(t, &entry))
            return;
        pt_cursor key = pt_cursor_of(entry.key);
        unsigned part = pt_cursor_byte(&key);
        at->name = key.rest;
        at->number = part <= RATINGS ? pt_cursor_be32(&key) : 0;
        at->sums = pt_split_sums_of(t, entry.sums);
        bool is_whole = part <= RATINGS ? pt_cursor_done(&key) : part < SECTIONS;
        if (pt_group_sums_check_key(t->groups, is_whole))
            at->part = (section)part;
    } while (at->part == DATES && at->number == 0);
}

/* What a first reading finds in a section. */
typedef struct extent {
    uint64_t keys;
    uint64_t outcomes[PT_OUTCOMES];
    uint64_t own[PT_OUTCOMES], opposing[PT_OUTCOMES]; /* as in pt_split_sums */
    uint64_t own_sum;
    uint32_t least, greatest;
    uint64_t sum;
    bool lacks_months, lacks_days;
} extent;

static void survey(const pt_report_context *t, extent *extents)
{
    item at;
    for (advance(t, &at); at.part < SECTIONS; advance(t, &at)) {
        extent *found = &extents[at.part];
        if (!found->keys++)
            found->least = at.number;
        found->greatest = at.number;
        found->sum += at.number * pt_games(at.sums.all);
        found->own_sum += at.number * pt_games(at.sums.own);
        found->lacks_months |= at.number % YEAR == 0;
        found->lacks_days |= at.number % MONTH == 0;
        pt_add_outcomes(found->outcomes, at.sums.all);
        pt_add_outcomes(found->own, at.sums.own);
        pt_add_outcomes(found->opposing, at.sums.opposing);
    }
    pt_group_sums_rewind(t->groups);
}

static double median_length(const pt_report_context *t, uint64_t games)
{
    double middle[2] = {NAN, NAN};
    uint64_t before = 0;
    item at;
    for (advance(t, &at); at.part == LENGTHS; advance(t, &at)) {
        if (before <= (games - 1) / 2)
            middle[0] = at.number;
        if (before <= games / 2)
            middle[1] = at.number;
        before += pt_games(at.sums.all);
    }
    pt_group_sums_rewind(t->groups);
    return (middle[0] + middle[1]) / 2;
}

static pt_table_heading heading_of(const pt_report_context *t, const char *title)
{
    static const char *const names[][4] = {{"name", "value", "share", "score"},
                                           {"name", "value", "share", "side_score"}};
    return (pt_table_heading){names[pt_scores_player(t)], PT_COUNT(names[0]), .keys = 1,
                              .title_name = "section", .title = pt_text_of(title)};
}

static void add_fact(const pt_report_context *t, const char *name, pt_cell value)
{
    pt_rows_add(t->rows, (const pt_cell[4]){pt_cell_string(name), value});
}

static void add_part(const pt_report_context *t, pt_text name, const uint64_t *outcomes,
                     uint64_t whole)
{
    uint64_t games = pt_games(outcomes);
    pt_rows_add(t->rows, (const pt_cell[]){pt_cell_text(name), pt_cell_count(games),
                                           pt_cell_percent(pt_ratio(games, whole)),
                                           pt_cell_percent(pt_score(outcomes))});
}

/* As far as it is known. */
static const char *spell_date(char *label, uint32_t date)
{
    int size = snprintf(label, LABEL_SIZE, "%04u-%02u-%02u", date / YEAR, date % YEAR / MONTH,
                        date % MONTH);
    label[size - (date % YEAR == 0 ? 6 : date % MONTH == 0 ? 3 : 0)] = '\0';
    return date ? label : NULL;
}

static pt_cell bound_of(const extent *found, uint32_t number)
{
    return found->keys ? pt_cell_count(number) : pt_cell_missing();
}

/* The outcomes of all games, played or forfeited. */
typedef struct results {
    uint64_t whites[PT_OUTCOMES];
    uint64_t as_white[PT_OUTCOMES], as_black[PT_OUTCOMES], players[PT_OUTCOMES]; /* of --player */
} results;

static results results_of(const extent *extents)
{
    const extent *const parts[] = {&extents[LENGTHS], &extents[FORFEITS]};
    results all = {0};
    for (size_t i = 0; i < PT_COUNT(parts); i++) {
        pt_add_outcomes(all.whites, parts[i]->outcomes);
        pt_add_outcomes(all.as_white, parts[i]->own);
        pt_add_opposite_outcomes(all.as_black, parts[i]->opposing);
    }
    pt_add_outcomes(all.players, all.as_white);
    pt_add_outcomes(all.players, all.as_black);
    return all;
}

static void add_totals_of_player(const pt_report_context *t, const results *all,
                                 const extent *ratings)
{
    add_fact(t, "side_white_games", pt_cell_count(pt_games(all->as_white)));
    add_fact(t, "side_white_score", pt_cell_percent(pt_score(all->as_white)));
    add_fact(t, "side_black_games", pt_cell_count(pt_games(all->as_black)));
    add_fact(t, "side_black_score", pt_cell_percent(pt_score(all->as_black)));
    add_fact(t, "side_elo", pt_cell_fixed(pt_ratio(ratings->own_sum, pt_games(ratings->own)), 0));
    add_fact(
        t, "opponent_elo",
        pt_cell_fixed(pt_ratio(ratings->sum - ratings->own_sum, pt_games(ratings->opposing)), 0));
}

static void tabulate_totals(const pt_report_context *t, const extent *extents, const results *all)
{
    const extent *lengths = &extents[LENGTHS];
    const extent *ratings = &extents[RATINGS];
    uint64_t played = pt_games(lengths->outcomes);
    uint64_t rated = pt_games(ratings->outcomes);
    char label[LABEL_SIZE];
    const pt_table_heading heading = heading_of(t, "totals");
    pt_rows_begin(t->rows, &heading);
    add_fact(t, "games", pt_cell_count(pt_games(all->whites)));
    add_fact(t, "players", pt_cell_count(extents[PLAYERS].keys));
    add_fact(t, pt_score_column(t),
             pt_cell_percent(pt_score(pt_scores_player(t) ? all->players : all->whites)));
    add_fact(t, "plies", pt_cell_count(lengths->sum));
    add_fact(t, "mean_plies", pt_cell_fixed(pt_ratio(lengths->sum, played), 1));
    add_fact(t, "median_plies", pt_cell_trimmed(median_length(t, played), 1));
    add_fact(t, "max_plies", bound_of(lengths, lengths->greatest));
    add_fact(t, "dated", pt_cell_count(pt_games(extents[DATES].outcomes)));
    add_fact(t, "first_date", pt_cell_string(spell_date(label, extents[DATES].least)));
    add_fact(t, "last_date", pt_cell_string(spell_date(label, extents[DATES].greatest)));
    add_fact(t, "ratings", pt_cell_count(rated));
    add_fact(t, "mean_elo", pt_cell_fixed(pt_ratio(ratings->sum, rated), 0));
    add_fact(t, "min_elo", bound_of(ratings, ratings->least));
    add_fact(t, "max_elo", bound_of(ratings, ratings->greatest));
    if (pt_scores_player(t))
        add_totals_of_player(t, all, ratings);
    if (extents[FORFEITS].keys)
        add_fact(t, "forfeits", pt_cell_count(pt_games(extents[FORFEITS].outcomes)));
    if (extents[BYES].keys)
        add_fact(t, "byes", pt_cell_count(pt_games(extents[BYES].outcomes)));
    pt_rows_end(t->rows);
}

static void add_share(const pt_report_context *t, const char *name, uint64_t games, uint64_t whole)
{
    pt_rows_add(t->rows, (const pt_cell[4]){pt_cell_string(name), pt_cell_count(games),
                                            pt_cell_percent(pt_ratio(games, whole))});
}

static void tabulate_results(const pt_report_context *t, const uint64_t *outcomes)
{
    static const char *const irregular[PT_OUTCOMES] = {
        [PT_HALF_TO_ZERO] = "1/2-0", [PT_ZERO_TO_ZERO] = "0-0", [PT_ZERO_TO_HALF] = "0-1/2"};
    static const pt_result regular[] = {PT_WHITE_WINS, PT_DRAW, PT_BLACK_WINS, PT_UNFINISHED};
    const pt_table_heading heading = heading_of(t, "results");
    pt_rows_begin(t->rows, &heading);
    for (size_t i = 0; i < PT_COUNT(regular); i++)
        add_share(t, pt_result_text(regular[i]), outcomes[regular[i]], pt_games(outcomes));
    for (size_t i = PT_HALF_TO_ZERO; i < PT_OUTCOMES; i++)
        if (outcomes[i])
            add_share(t, irregular[i], outcomes[i], pt_games(outcomes));
    pt_rows_end(t->rows);
}

static void tabulate_results_of_player(const pt_report_context *t, const uint64_t *outcomes)
{
    const pt_table_heading heading = heading_of(t, "side_results");
    pt_rows_begin(t->rows, &heading);
    add_share(t, "wins", outcomes[PT_WON], pt_games(outcomes));
    add_share(t, "draws", pt_draws(outcomes), pt_games(outcomes));
    add_share(t, "losses", pt_losses(outcomes), pt_games(outcomes));
    add_share(t, "unfinished", outcomes[PT_UNFINISHED], pt_games(outcomes));
    pt_rows_end(t->rows);
}

/* With --player, the sections on ratings and players show how the player did against them. */
static bool is_about_opponents(const pt_report_context *t, section part)
{
    return pt_scores_player(t) && (part == RATINGS || part == PLAYERS);
}

static void add_item(const pt_report_context *t, const item *at, uint64_t *outcomes)
{
    if (is_about_opponents(t, at->part))
        pt_add_opposite_outcomes(outcomes, at->sums.opposing);
    else
        pt_add_outcomes(outcomes, at->sums.scored);
}

/* How a section's numbers are put into bins. */
typedef struct scale {
    enum {
        MOVES,
        DAYS,
        MONTHS,
        YEARS,
        POINTS
    } unit;
    uint32_t step;
} scale;

enum {
    OPEN_BIN_OF_MOVES = 10
};

static uint32_t bin_of(scale by, uint32_t number)
{
    switch (by.unit) {
    case MOVES:
        return PT_MIN((number / 2 + number % 2) / by.step, OPEN_BIN_OF_MOVES);
    case MONTHS:
        return number / YEAR * 12 + number % YEAR / MONTH - 1;
    case YEARS:
        return number / YEAR / by.step;
    default:
        return number / by.step;
    }
}

static pt_text spell_bin(char *label, scale by, uint32_t bin)
{
    uint32_t first = bin * by.step;
    if (by.unit == DAYS)
        spell_date(label, bin);
    else if (by.unit == MONTHS)
        spell_date(label, bin / 12 * YEAR + (bin % 12 + 1) * MONTH);
    else if (by.unit == MOVES && bin == OPEN_BIN_OF_MOVES)
        snprintf(label, LABEL_SIZE, "%u+", first);
    else
        snprintf(label, LABEL_SIZE, by.step == 1 ? "%u" : "%u-%u", first, first + by.step - 1);
    return pt_text_of(label);
}

static bool fits(scale by, const extent *found)
{
    return bin_of(by, found->greatest) - bin_of(by, found->least) < MOST_BINS;
}

static scale scale_for(section part, const extent *found)
{
    if (part == LENGTHS)
        return (scale){MOVES, 10};
    if (part == DATES && !found->lacks_days && fits((scale){DAYS, 1}, found))
        return (scale){DAYS, 1};
    if (part == DATES && !found->lacks_months && fits((scale){MONTHS, 1}, found))
        return (scale){MONTHS, 1};
    scale by = part == DATES ? (scale){YEARS, 1} : (scale){POINTS, 50};
    /* 1, 2, 5, 10, 20, ... */
    for (unsigned i = part == DATES ? 0 : 2; !fits(by, found); i++)
        by.step = i % 3 == 1 ? by.step / 2 * 5 : by.step * 2;
    return by;
}

static void tabulate_bins(const pt_report_context *t, item *at, const extent *found)
{
    static const char *const titles[] = {"moves", "dates", "ratings"};
    section part = at->part;
    scale by = scale_for(part, found);
    bool of_opponents = is_about_opponents(t, part);
    uint64_t whole = pt_games(of_opponents ? found->opposing : found->outcomes);
    const pt_table_heading heading =
        heading_of(t, of_opponents ? "opponent_ratings" : titles[part]);
    pt_rows_begin(t->rows, &heading);
    uint32_t first = bin_of(by, found->least);
    for (uint32_t bin = first; at->part == part && bin - first < MOST_BINS; bin++) {
        uint64_t outcomes[PT_OUTCOMES] = {0};
        for (; at->part == part && bin_of(by, at->number) == bin; advance(t, at))
            add_item(t, at, outcomes);
        char label[LABEL_SIZE];
        add_part(t, spell_bin(label, by, bin), outcomes, whole);
    }
    if (!pt_group_sums_check_key(t->groups, at->part != part))
        advance(t, at);
    pt_rows_end(t->rows);
}

static void tabulate_names(const pt_report_context *t, item *at, uint64_t games, uint64_t leaders)
{
    static const char *const titles[] = {"endings", "players", "openings"};
    section part = at->part;
    pt_table_heading heading =
        heading_of(t, is_about_opponents(t, part) ? "opponents" : titles[part - ENDINGS]);
    heading.order = "value:r";
    heading.limit = part == ENDINGS ? 0 : leaders;
    pt_rows_begin(t->rows, &heading);
    for (; at->part == part; advance(t, at)) {
        uint64_t outcomes[PT_OUTCOMES] = {0};
        add_item(t, at, outcomes);
        if (pt_games(outcomes))
            add_part(t, at->name, outcomes, games);
    }
    pt_rows_end(t->rows);
}

static void tabulate_summary(const pt_report_context *t)
{
    pt_row_options *options = &t->rows->options;
    uint64_t leaders = options->limit ? options->limit : LEADERS;
    options->limit = 0;
    if (options->order.size || options->min_games)
        pt_printer_check(&t->rows->printer, pt_fail(t->rows->printer.error, PT_ERR_USAGE,
                                                    "-k and --min-games need --by or --report"));
    extent extents[SECTIONS] = {{0}};
    survey(t, extents);
    const results all = results_of(extents);
    tabulate_totals(t, extents, &all);
    if (pt_scores_player(t))
        tabulate_results_of_player(t, all.players);
    /* A chart of wins by colour would be mistaken for the player's results. */
    if (!pt_scores_player(t) || !t->rows->printer.renderer)
        tabulate_results(t, all.whites);
    item at;
    for (advance(t, &at); at.part <= OPENINGS;) {
        if (at.part <= RATINGS)
            tabulate_bins(t, &at, &extents[at.part]);
        else
            tabulate_names(t, &at, pt_games(all.whites), leaders);
    }
}

const pt_stats_report pt_summary_report = {
    .name = "summary",
    .title = "Summary",
    .width = PT_OUTCOMES,
    .splits_by_player = true,
    .counts_forfeits = true,
    .counts_byes = true,
    .needs = PT_NEEDS_MOVES,
    .fields = "ending,opening",
    .count = count_summary,
    .tabulate = tabulate_summary,
    .format_1 = {.width = 4, .outcome_arrays = 1},
    .terminal = pt_terminal_summary,
    .html = pt_html_summary,
};
