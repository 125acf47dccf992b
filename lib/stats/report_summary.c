/* The default report, "summary": the totals, and then the games by result, length, date, rating,
 * ending, player and opening. */
#include <stdio.h>

#include "game/date.h"
#include "game/result.h"
#include "stats/report.h"

/* A key is a byte for one of these sections, followed by a number or a name. Its sums are
 * outcomes. */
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
    DEFAULT_TOP_ROWS = 10,
    MAX_BINS = 16,
    LABEL_SIZE = 32,
    MONTH = 32,
    YEAR = 16 * MONTH
};

/* Packs a date into a number that sorts correctly and has few gaps, which suits
 * pt_local_sums_row_at. It is 0 if the year is unknown. */
static uint32_t pack_date(pt_date date)
{
    return date.year ? date.year * YEAR + date.month * MONTH + (date.month ? date.day : 0) : 0;
}

/* The index of the sum that this game increments, in a group whose outcomes are seen from SIDE. */
static size_t index_for(const pt_stats_worker *worker, pt_color side)
{
    return pt_stats_side_offset(worker, side) + pt_outcome_for(side, worker->outcome);
}

static uint64_t *sums_of_name(pt_stats_worker *worker, section part, pt_text name)
{
    pt_buffer_add_char(&worker->sums.key, (char)part);
    pt_buffer_add_text(&worker->sums.key, name);
    return pt_local_sums_row(&worker->sums);
}

static void count_summary(pt_stats_worker *worker)
{
    const pt_game *game = worker->game;
    const pt_cell *ending = &worker->fields[0];
    const pt_cell *opening = &worker->fields[1];
    size_t whites = index_for(worker, PT_WHITE);
    if (worker->kind == PT_BYE) {
        sums_of_name(worker, BYES, PT_TEXT(""))[whites]++;
        return;
    }
    if (worker->kind == PT_FORFEIT)
        sums_of_name(worker, FORFEITS, PT_TEXT(""))[whites]++;
    else
        pt_local_sums_row_at(&worker->sums, LENGTHS, (uint32_t)game->plies)[whites]++;
    pt_local_sums_row_at(&worker->sums, DATES, pack_date(pt_game_date(game)))[whites]++;
    if (ending->kind == PT_CELL_TEXT)
        sums_of_name(worker, ENDINGS, ending->text)[whites]++;
    if (opening->kind == PT_CELL_TEXT) {
        pt_text name = opening->text;
        pt_text family = name;
        pt_text_split(&name, ':', &family);
        sums_of_name(worker, OPENINGS, family)[whites]++;
    }
    for (pt_color side = PT_WHITE; side <= PT_BLACK; side++) {
        pt_text name = pt_tag_or_empty(pt_game_tag(game, pt_player_tag(side)));
        unsigned rating = pt_game_rating(game, side);
        size_t index = index_for(worker, side);
        if (name.size)
            sums_of_name(worker, PLAYERS, name)[index]++;
        if (rating && worker->kind == PT_PLAYED_GAME)
            pt_local_sums_row_at(&worker->sums, RATINGS, rating)[index]++;
    }
}

/* A decoded group. advance() moves it to the next one. */
typedef struct item {
    section part; /* SECTIONS at the end */
    uint32_t number;
    pt_text name;
    pt_split_sums sums;
} item;

static void advance(const pt_report_context *context, item *at)
{
    pt_group entry;
    do {
        at->part = SECTIONS;
        if (!pt_next_group(context, &entry))
            return;
        pt_cursor key = pt_cursor_of(entry.key);
        unsigned part = pt_cursor_byte(&key);
        at->name = key.rest;
        at->number = part <= RATINGS ? pt_cursor_be32(&key) : 0;
        at->sums = pt_split_sums_of(context, entry.sums);
        bool is_whole = part <= RATINGS ? pt_cursor_done(&key) : part < SECTIONS;
        if (pt_group_sums_check_key(context->groups, is_whole))
            at->part = (section)part;
    } while (at->part == DATES && at->number == 0);
}

/* The totals of one section. A first pass computes them, because percentages and the size of the
 * bins depend on them. */
typedef struct section_totals {
    uint64_t keys;
    uint64_t outcomes[PT_OUTCOMES];
    uint64_t own[PT_OUTCOMES], opposing[PT_OUTCOMES]; /* as in pt_split_sums */
    uint64_t own_sum;
    uint32_t least, greatest;
    uint64_t sum;
    bool lacks_months, lacks_days;
} section_totals;

static void measure_sections(const pt_report_context *context, section_totals *extents)
{
    item at;
    for (advance(context, &at); at.part < SECTIONS; advance(context, &at)) {
        section_totals *found = &extents[at.part];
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
    pt_group_sums_rewind(context->groups);
}

static double median_length(const pt_report_context *context, uint64_t games)
{
    double middle[2] = {NAN, NAN};
    uint64_t before = 0;
    item at;
    for (advance(context, &at); at.part == LENGTHS; advance(context, &at)) {
        if (before <= (games - 1) / 2)
            middle[0] = at.number;
        if (before <= games / 2)
            middle[1] = at.number;
        before += pt_games(at.sums.all);
    }
    pt_group_sums_rewind(context->groups);
    return (middle[0] + middle[1]) / 2;
}

static pt_table_heading heading_of(const pt_report_context *context, const char *title)
{
    static const char *const names[][4] = {{"name", "value", "share", "score"},
                                           {"name", "value", "share", "side_score"}};
    return (pt_table_heading){names[pt_scores_player(context)], PT_COUNT(names[0]), .keys = 1,
                              .title_name = "section", .title = pt_text_of(title)};
}

static void add_fact(const pt_report_context *context, const char *name, pt_cell value)
{
    pt_rows_add(context->rows, (const pt_cell[4]){pt_cell_string(name), value});
}

static void add_part(const pt_report_context *context, pt_text name, const uint64_t *outcomes,
                     uint64_t whole)
{
    uint64_t games = pt_games(outcomes);
    pt_rows_add(context->rows, (const pt_cell[]){pt_cell_text(name), pt_cell_count(games),
                                                 pt_cell_percent(pt_ratio(games, whole)),
                                                 pt_cell_percent(pt_score(outcomes))});
}

/* Formats the known parts of a packed DATE into LABEL. Returns NULL if the year is unknown. */
static const char *format_date(char *label, uint32_t date)
{
    int size = snprintf(label, LABEL_SIZE, "%04u-%02u-%02u", date / YEAR, date % YEAR / MONTH,
                        date % MONTH);
    label[size - (date % YEAR == 0 ? 6 : date % MONTH == 0 ? 3 : 0)] = '\0';
    return date ? label : NULL;
}

static pt_cell bound_of(const section_totals *found, uint32_t number)
{
    return found->keys ? pt_cell_count(number) : pt_cell_missing();
}

/* The outcomes of all games, played or forfeited. */
typedef struct results {
    uint64_t whites[PT_OUTCOMES];
    uint64_t as_white[PT_OUTCOMES], as_black[PT_OUTCOMES], players[PT_OUTCOMES]; /* of --player */
} results;

static results results_of(const section_totals *extents)
{
    const section_totals *const parts[] = {&extents[LENGTHS], &extents[FORFEITS]};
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

static void add_totals_of_player(const pt_report_context *context, const results *all,
                                 const section_totals *ratings)
{
    add_fact(context, "side_white_games", pt_cell_count(pt_games(all->as_white)));
    add_fact(context, "side_white_score", pt_cell_percent(pt_score(all->as_white)));
    add_fact(context, "side_black_games", pt_cell_count(pt_games(all->as_black)));
    add_fact(context, "side_black_score", pt_cell_percent(pt_score(all->as_black)));
    add_fact(context, "side_elo",
             pt_cell_fixed(pt_ratio(ratings->own_sum, pt_games(ratings->own)), 0));
    add_fact(
        context, "opponent_elo",
        pt_cell_fixed(pt_ratio(ratings->sum - ratings->own_sum, pt_games(ratings->opposing)), 0));
}

static void tabulate_totals(const pt_report_context *context, const section_totals *extents,
                            const results *all)
{
    const section_totals *lengths = &extents[LENGTHS];
    const section_totals *ratings = &extents[RATINGS];
    uint64_t played = pt_games(lengths->outcomes);
    uint64_t rated = pt_games(ratings->outcomes);
    char label[LABEL_SIZE];
    const pt_table_heading heading = heading_of(context, "totals");
    pt_rows_begin(context->rows, &heading);
    add_fact(context, "games", pt_cell_count(pt_games(all->whites)));
    add_fact(context, "players", pt_cell_count(extents[PLAYERS].keys));
    add_fact(context, pt_score_column(context),
             pt_cell_percent(pt_score(pt_scores_player(context) ? all->players : all->whites)));
    add_fact(context, "plies", pt_cell_count(lengths->sum));
    add_fact(context, "mean_plies", pt_cell_fixed(pt_ratio(lengths->sum, played), 1));
    add_fact(context, "median_plies", pt_cell_trimmed(median_length(context, played), 1));
    add_fact(context, "max_plies", bound_of(lengths, lengths->greatest));
    add_fact(context, "dated", pt_cell_count(pt_games(extents[DATES].outcomes)));
    add_fact(context, "first_date", pt_cell_string(format_date(label, extents[DATES].least)));
    add_fact(context, "last_date", pt_cell_string(format_date(label, extents[DATES].greatest)));
    add_fact(context, "ratings", pt_cell_count(rated));
    add_fact(context, "mean_elo", pt_cell_fixed(pt_ratio(ratings->sum, rated), 0));
    add_fact(context, "min_elo", bound_of(ratings, ratings->least));
    add_fact(context, "max_elo", bound_of(ratings, ratings->greatest));
    if (pt_scores_player(context))
        add_totals_of_player(context, all, ratings);
    if (extents[FORFEITS].keys)
        add_fact(context, "forfeits", pt_cell_count(pt_games(extents[FORFEITS].outcomes)));
    if (extents[BYES].keys)
        add_fact(context, "byes", pt_cell_count(pt_games(extents[BYES].outcomes)));
    pt_rows_end(context->rows);
}

static void add_share(const pt_report_context *context, const char *name, uint64_t games,
                      uint64_t whole)
{
    pt_rows_add(context->rows, (const pt_cell[4]){pt_cell_string(name), pt_cell_count(games),
                                                  pt_cell_percent(pt_ratio(games, whole))});
}

static void tabulate_results(const pt_report_context *context, const uint64_t *outcomes)
{
    static const char *const irregular[PT_OUTCOMES] = {
        [PT_HALF_TO_ZERO] = "1/2-0", [PT_ZERO_TO_ZERO] = "0-0", [PT_ZERO_TO_HALF] = "0-1/2"};
    static const pt_result regular[] = {PT_WHITE_WINS, PT_DRAW, PT_BLACK_WINS, PT_UNFINISHED};
    const pt_table_heading heading = heading_of(context, "results");
    pt_rows_begin(context->rows, &heading);
    for (size_t i = 0; i < PT_COUNT(regular); i++)
        add_share(context, pt_result_text(regular[i]), outcomes[regular[i]], pt_games(outcomes));
    for (size_t i = PT_HALF_TO_ZERO; i < PT_OUTCOMES; i++)
        if (outcomes[i])
            add_share(context, irregular[i], outcomes[i], pt_games(outcomes));
    pt_rows_end(context->rows);
}

static void tabulate_results_of_player(const pt_report_context *context, const uint64_t *outcomes)
{
    const pt_table_heading heading = heading_of(context, "side_results");
    pt_rows_begin(context->rows, &heading);
    add_share(context, "wins", outcomes[PT_WON], pt_games(outcomes));
    add_share(context, "draws", pt_draws(outcomes), pt_games(outcomes));
    add_share(context, "losses", pt_losses(outcomes), pt_games(outcomes));
    add_share(context, "unfinished", outcomes[PT_UNFINISHED], pt_games(outcomes));
    pt_rows_end(context->rows);
}

/* With --player, the sections on ratings and players show how the player did against them. */
static bool is_about_opponents(const pt_report_context *context, section part)
{
    return pt_scores_player(context) && (part == RATINGS || part == PLAYERS);
}

static void add_item(const pt_report_context *context, const item *at, uint64_t *outcomes)
{
    if (is_about_opponents(context, at->part))
        pt_add_opposite_outcomes(outcomes, at->sums.opposing);
    else
        pt_add_outcomes(outcomes, at->sums.scored);
}

/* The bins of a histogram: each is STEP units wide. */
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

static pt_text format_bin(char *label, scale by, uint32_t bin)
{
    uint32_t first = bin * by.step;
    if (by.unit == DAYS)
        format_date(label, bin);
    else if (by.unit == MONTHS)
        format_date(label, bin / 12 * YEAR + (bin % 12 + 1) * MONTH);
    else if (by.unit == MOVES && bin == OPEN_BIN_OF_MOVES)
        snprintf(label, LABEL_SIZE, "%u+", first);
    else
        snprintf(label, LABEL_SIZE, by.step == 1 ? "%u" : "%u-%u", first, first + by.step - 1);
    return pt_text_of(label);
}

static bool fits(scale by, const section_totals *found)
{
    return bin_of(by, found->greatest) - bin_of(by, found->least) < MAX_BINS;
}

static scale scale_for(section part, const section_totals *found)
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

/* The outcomes in each bin of a histogram. */
typedef struct histogram {
    scale by;
    uint32_t first, count;
    uint64_t outcomes[MAX_BINS][PT_OUTCOMES];
} histogram;

static void tabulate_histogram(const pt_report_context *context, const char *title,
                               const histogram *bins, uint64_t whole)
{
    const pt_table_heading heading = heading_of(context, title);
    char label[LABEL_SIZE];
    pt_rows_begin(context->rows, &heading);
    for (uint32_t i = 0; i < bins->count; i++)
        add_part(context, format_bin(label, bins->by, bins->first + i), bins->outcomes[i], whole);
    pt_rows_end(context->rows);
}

static void tabulate_bins(const pt_report_context *context, item *at, const section_totals *found)
{
    section part = at->part;
    const char *title = part == LENGTHS ? "moves" : part == DATES ? "dates" : "ratings";
    scale by = scale_for(part, found);
    histogram bins = {.by = by, .first = bin_of(by, found->least)};
    histogram own = bins;
    for (; at->part == part && bins.count < MAX_BINS; own.count = ++bins.count) {
        for (; at->part == part && bin_of(by, at->number) == bins.first + bins.count;
             advance(context, at)) {
            add_item(context, at, bins.outcomes[bins.count]);
            pt_add_outcomes(own.outcomes[bins.count], at->sums.own);
        }
    }
    if (!pt_group_sums_check_key(context->groups, at->part != part))
        advance(context, at);
    if (!is_about_opponents(context, part)) {
        tabulate_histogram(context, title, &bins, pt_games(found->outcomes));
        return;
    }
    if (context->display->as_html)
        tabulate_histogram(context, "side_ratings", &own, pt_games(found->own));
    tabulate_histogram(context, "opponent_ratings", &bins, pt_games(found->opposing));
}

static void tabulate_names(const pt_report_context *context, item *at, uint64_t games,
                           uint64_t top_rows)
{
    static const char *const titles[] = {"endings", "players", "openings"};
    section part = at->part;
    pt_table_heading heading = heading_of(
        context, is_about_opponents(context, part) ? "opponents" : titles[part - ENDINGS]);
    heading.order = "value:r";
    heading.limit = part == ENDINGS ? 0 : top_rows;
    pt_rows_begin(context->rows, &heading);
    for (; at->part == part; advance(context, at)) {
        uint64_t outcomes[PT_OUTCOMES] = {0};
        add_item(context, at, outcomes);
        if (pt_games(outcomes))
            add_part(context, at->name, outcomes, games);
    }
    pt_rows_end(context->rows);
}

static void tabulate_summary(const pt_report_context *context)
{
    pt_row_options *options = &context->rows->options;
    uint64_t top_rows = options->limit ? options->limit : DEFAULT_TOP_ROWS;
    options->limit = 0;
    if (options->order.size || options->min_games)
        pt_printer_check(&context->rows->printer,
                         pt_fail(context->rows->printer.error, PT_ERR_USAGE,
                                 "-k and --min-games need --by or --report"));
    section_totals extents[SECTIONS] = {{0}};
    measure_sections(context, extents);
    const results all = results_of(extents);
    tabulate_totals(context, extents, &all);
    if (pt_scores_player(context))
        tabulate_results_of_player(context, all.players);
    /* A chart of wins by colour would be mistaken for the player's results. */
    if (!pt_scores_player(context) || !context->rows->printer.renderer)
        tabulate_results(context, all.whites);
    item at;
    for (advance(context, &at); at.part <= OPENINGS;) {
        if (at.part <= RATINGS)
            tabulate_bins(context, &at, &extents[at.part]);
        else
            tabulate_names(context, &at, pt_games(all.whites), top_rows);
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
