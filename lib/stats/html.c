/* Lays out each report as a self-contained HTML page, from the blocks of html_charts.h. */
#include <math.h>

#include "stats/renderers.h"

#include "stats/html_charts.h"

static const char *const colors[] = {"white", "draws", "black"};
static const char *const sides[] = {"wins", "draws", "losses"};

typedef struct tile {
    const char *label, *name, *unit, *error;
} tile;

static void add_totals(const pt_memory_table *table, pt_buffer *out)
{
    static const tile tiles[] = {
        {"games", "games", "", NULL},
        {"players", "players", "", NULL},
        {"White's score", "score", "%", NULL},
        {"the player's score", "side_score", "%", NULL},
        {"with White", "side_white_score", "%", NULL},
        {"with Black", "side_black_score", "%", NULL},
        {"forfeits", "forfeits", "", NULL},
        {"byes", "byes", "", NULL},
        {"mean length", "mean_plies", " plies", NULL},
        {"mean rating", "mean_elo", "", NULL},
        {"the player's mean rating", "side_elo", "", NULL},
        {"the opponents' mean rating", "opponent_elo", "", NULL},
        {"first game", "first_date", "", NULL},
        {"last game", "last_date", "", NULL},
    };
    pt_chart_begin_card(out, "tiles", PT_TEXT(""));
    for (size_t i = 0; i < PT_COUNT(tiles); i++)
        /* A mean of the player and the opponents together would describe nobody. */
        if (strcmp(tiles[i].name, "mean_elo") != 0 || !pt_memory_table_has_side_score(table))
            pt_chart_tile(out, tiles[i].label,
                          *pt_memory_table_lookup(table, tiles[i].name, "value"), tiles[i].unit,
                          pt_cell_missing());
    pt_chart_end_card(out);
}

/* How the page names a section of the summary, and the columns of its table. */
typedef struct section_names {
    const char *section, *title;
    const char *key, *unit;
    const char *score; /* without --player */
} section_names;

static section_names names_of_section(pt_text title)
{
    static const char of_white[] = "White's score, %";
    static const section_names sections[] = {
        {"results", "Results", "result", "games", ""},
        {"side_results", "The player's results", "result", "games", ""},
        {"moves", "Length of the games", "moves", "games", of_white},
        {"dates", "Dates", "date", "games", of_white},
        {"ratings", "Ratings", "rating (Elo)", "ratings", "their score, %"},
        {"side_ratings", "The player's ratings", "rating (Elo)", "games", ""},
        {"opponent_ratings", "The opponents' ratings", "rating (Elo)", "games", ""},
        {"endings", "Endings", "ending", "games", of_white},
        {"players", "Players", "player", "games", "score, %"},
        {"opponents", "Opponents", "opponent", "games", ""},
        {"openings", "Openings", "opening", "games", of_white},
    };
    size_t i = 0;
    while (i + 1 < PT_COUNT(sections) && !pt_text_is(title, sections[i].section))
        i++;
    return sections[i];
}

/* Draws the first three rows, with these STYLES, and under them the template's LEGEND. */
static void add_results(const pt_memory_table *table, const char *const *styles, const char *legend,
                        pt_buffer *out)
{
    const size_t unfinished_row = 3;
    const pt_template_value slot_values[] = {
        {styles[0], *pt_memory_table_cell(table, 0, "value")},
        {styles[1], *pt_memory_table_cell(table, 1, "value")},
        {styles[2], *pt_memory_table_cell(table, 2, "value")},
        {"unfinished", *pt_memory_table_cell(table, unfinished_row, "value")},
        {0}};
    const double counts[] = {pt_cell_number_or_nan(&slot_values[0].value),
                             pt_cell_number_or_nan(&slot_values[1].value),
                             pt_cell_number_or_nan(&slot_values[2].value)};
    pt_chart_stack(out, counts, styles);
    pt_chart_part(out, legend, slot_values);
    for (size_t row = unfinished_row + 1; row < table->rows; row++)
        PT_CHART_PART(out, "irregular-result",
                      {"result", *pt_memory_table_cell(table, row, "name")},
                      {"games", *pt_memory_table_cell(table, row, "value")});
}

/* The bins of the ratings cover the player and the opponents, so each has empty ones at an end. */
static void trim_empty_rows(pt_memory_table *view)
{
    while (view->rows && pt_memory_table_number(view, view->rows - 1, "value") == 0)
        view->rows--;
    for (; view->rows && pt_memory_table_number(view, 0, "value") == 0; view->rows--)
        view->cells += view->heading->count;
}

void pt_html_summary(const pt_memory_table *table, pt_buffer *out)
{
    pt_text title = table->heading->title;
    if (pt_text_is(title, "totals")) {
        add_totals(table, out);
        return;
    }
    const section_names names = names_of_section(title);
    bool has_player = pt_memory_table_has_side_score(table);
    bool has_results = pt_text_ends(title, "results");
    pt_memory_table view = *table;
    if (!has_results)
        trim_empty_rows(&view);
    if (!view.rows)
        return;
    pt_table_heading heading = *table->heading;
    const char *const columns[] = {names.key, names.unit, "share",
                                   has_player ? "the player's score, %" : names.score};
    heading.names = columns;
    view.heading = &heading;
    pt_chart_begin_card(out, has_results ? "wide" : "", pt_text_of(names.title));
    if (has_results)
        add_results(table, has_player ? sides : colors, has_player ? "side-results" : "results",
                    out);
    else if (heading.order)
        pt_chart_bars(out, &view, names.unit, names.unit);
    else
        pt_chart_columns(out, &view, names.unit, names.unit);
    pt_chart_part(out, "details", NULL);
    pt_chart_table(out, &view);
    pt_chart_part(out, "details-end", NULL);
    pt_chart_end_card(out);
}

static void add_table(const pt_memory_table *table, const char *style, pt_buffer *out)
{
    pt_chart_begin_card(out, style, table->heading->title);
    pt_chart_table(out, table);
    pt_chart_end_card(out);
}

void pt_html_table(const pt_memory_table *table, pt_buffer *out)
{
    add_table(table, "wide", out);
}

void pt_html_mistakes(const pt_memory_table *table, pt_buffer *out)
{
    add_table(table, "wide plain-title", out);
    if (!table->rows)
        return;
    pt_chart_begin_card(out, "wide", PT_TEXT("Mistakes and blunders in 100 moves"));
    pt_chart_bars(out, table, "error_rate", "in 100 moves");
    pt_chart_end_card(out);
}

static void add_outcomes(const pt_memory_table *table, const char *games, const char *const *names,
                         pt_buffer *out)
{
    if (!table->rows)
        return;
    if (pt_memory_table_has_side_score(table)) {
        static const char *const of_player[] = {"side_wins", "draws", "side_losses"};
        pt_chart_begin_card(out, "wide", PT_TEXT("The player's results"));
        pt_chart_outcomes(out, table, games, of_player, sides);
    } else {
        pt_chart_begin_card(out, "wide", PT_TEXT("Results"));
        pt_chart_outcomes(out, table, games, names, names);
    }
    pt_chart_end_card(out);
}

void pt_html_colors(const pt_memory_table *table, pt_buffer *out)
{
    if (table->rows > 1 && table->heading->keys == 1 &&
        isfinite(pt_cell_number_or_nan(table->cells))) {
        pt_chart_begin_card(out, "wide", PT_TEXT("Games"));
        pt_chart_columns(out, table, "games", "games");
        pt_chart_end_card(out);
    }
    add_outcomes(table, "games", colors, out);
    add_table(table, "wide", out);
}

void pt_html_sides(const pt_memory_table *table, pt_buffer *out)
{
    add_outcomes(table, "games", sides, out);
    add_table(table, "wide", out);
}

void pt_html_material(const pt_memory_table *table, pt_buffer *out)
{
    pt_chart_begin_card(out, "wide",
                        pt_memory_table_has_side_score(table)
                            ? PT_TEXT("The player's score, with its 95% interval")
                            : PT_TEXT("Score of the side named first, with its 95% interval"));
    pt_chart_intervals(out, table);
    pt_chart_end_card(out);
    add_table(table, "wide", out);
}

void pt_html_phases(const pt_memory_table *table, pt_buffer *out)
{
    static const char *const charts[][2] = {{"plies", "Plies a game"},
                                            {"seconds", "Seconds a game"}};
    for (size_t i = 0; i < PT_COUNT(charts); i++) {
        if (pt_memory_table_max(table, charts[i][0]) <= 0)
            continue;
        pt_chart_begin_card(out, "", pt_text_of(charts[i][1]));
        pt_chart_bars(out, table, charts[i][0], charts[i][0]);
        pt_chart_end_card(out);
    }
    add_outcomes(table, "ended", colors, out);
    add_table(table, "wide", out);
}

void pt_html_squares(const pt_memory_table *table, pt_buffer *out)
{
    static const char *const maps[][2] = {{"moves", "Moves, in percent"},
                                          {"captures", "Captures, in percent"},
                                          {"mates", "Mated kings, in percent"}};
    for (size_t i = 0; i < PT_COUNT(maps); i++) {
        pt_chart_begin_card(out, "third", pt_text_of(maps[i][1]));
        pt_chart_heat_map(out, table, maps[i][0]);
        pt_chart_end_card(out);
    }
    add_table(table, "wide", out);
}

/* In a round robin, each player has an "x" in the column with their own number. */
static bool has_diagonal(const pt_memory_table *table)
{
    const pt_cell *cells = pt_memory_table_row(table, 0);
    for (size_t i = 0; i < table->heading->count; i++)
        if (pt_is_digit(table->heading->names[i][0]) && cells[i].kind == PT_CELL_TEXT &&
            pt_text_is(cells[i].text, "x"))
            return true;
    return false;
}

void pt_html_crosstable(const pt_memory_table *table, pt_buffer *out)
{
    pt_table_heading by_player = *table->heading;
    const size_t player_column = 2;
    pt_memory_table view = {.heading = &by_player};
    by_player.names = (const char *const[]){"player", "points"};
    by_player.count = 2;
    for (size_t row = 0; row < table->rows; row++)
        out->failed |= !pt_memory_table_add(
            &view, (const pt_cell[]){pt_memory_table_row(table, row)[player_column],
                                     *pt_memory_table_cell(table, row, "points")});
    pt_chart_begin_card(out, "wide crosstable", table->heading->title);
    pt_chart_table(out, table);
    if (table->rows && pt_is_digit(table->heading->names[table->heading->count - 1][0]))
        pt_chart_part(out, has_diagonal(table) ? "round-robin" : "swiss", NULL);
    pt_chart_bars(out, &view, "points", "points");
    pt_chart_end_card(out);
    pt_memory_table_free(&view);
}

static void add_match_tiles(const pt_memory_table *table, size_t row, pt_buffer *out)
{
    static const tile tiles[] = {
        {"games", "games", "", ""},
        {"score", "score", "%", ""},
        {"Elo by games", "elo", "", "error"},
        {"Elo by pairs", "pair_elo", "", "pair_error"},
        {"superiority by games", "los", "%", ""},
        {"superiority by pairs", "pair_los", "%", ""},
    };
    pt_chart_begin_card(out, "tiles", PT_TEXT(""));
    for (size_t i = 0; i < PT_COUNT(tiles); i++)
        pt_chart_tile(out, tiles[i].label, *pt_memory_table_cell(table, row, tiles[i].name),
                      tiles[i].unit, *pt_memory_table_cell(table, row, tiles[i].error));
    pt_chart_end_card(out);
}

/* Draws the row's cells in the columns NAMES, which end with NULL, under their LABELS. */
static void add_distribution(const pt_memory_table *table, size_t row, const char *title,
                             const char *key, const char *unit, const char *const *names,
                             const char *const *labels, pt_buffer *out)
{
    const char *const columns[] = {key, unit};
    const pt_table_heading heading = {columns, PT_COUNT(columns), .keys = 1};
    pt_memory_table counts = {.heading = &heading};
    for (size_t i = 0; names[i]; i++)
        out->failed |= !pt_memory_table_add(
            &counts, (const pt_cell[]){pt_cell_string(labels[i]),
                                       *pt_memory_table_cell(table, row, names[i])});
    pt_chart_begin_card(out, "", pt_text_of(title));
    pt_chart_columns(out, &counts, unit, unit);
    pt_chart_end_card(out);
    pt_memory_table_free(&counts);
}

static void add_sprt(const pt_memory_table *table, size_t row, pt_buffer *out)
{
    double ratio = pt_memory_table_number(table, row, "llr");
    double lower = pt_memory_table_number(table, row, "lower");
    double upper = pt_memory_table_number(table, row, "upper");
    if (!isfinite(ratio) || !(lower < upper))
        return;
    /* The template has the bounds at 15 and 85 percent. */
    double x = fmin(fmax(15 + 70 * (ratio - lower) / (upper - lower), 3), 97);
    PT_CHART_PART(out, "sprt", {"x", pt_cell_trimmed(x, 2)},
                  {"llr", *pt_memory_table_cell(table, row, "llr")},
                  {"lower", *pt_memory_table_cell(table, row, "lower")},
                  {"upper", *pt_memory_table_cell(table, row, "upper")},
                  {"basis", *pt_memory_table_cell(table, row, "basis")},
                  {"verdict", *pt_memory_table_cell(table, row, "verdict")});
}

void pt_html_match(const pt_memory_table *table, pt_buffer *out)
{
    static const char *const games[] = {"losses", "draws", "wins", NULL};
    static const char *const pairs[] = {"ll", "ld", "even", "wd", "ww", NULL};
    static const char *const points[] = {"0", "½", "1", "1½", "2"};
    for (size_t row = 0; row < table->rows; row++) {
        PT_CHART_PART(out, "match", {"player", *pt_memory_table_cell(table, row, "player")},
                      {"opponent", *pt_memory_table_cell(table, row, "opponent")});
        add_match_tiles(table, row, out);
        add_distribution(table, row, "Games", "result of the player named first", "games", games,
                         games, out);
        if (pt_memory_table_number(table, row, "pairs") > 0)
            add_distribution(table, row, "Pairs of games", "points of the player named first",
                             "pairs", pairs, points, out);
        add_sprt(table, row, out);
    }
    add_table(table, "wide", out);
}

pt_status pt_html_write_page(const char *title, pt_text subject, pt_buffer *body, pt_sink *sink,
                             pt_error *error)
{
    pt_buffer head = {0};
    pt_chart_begin_page(&head, title, subject);
    pt_chart_part(body, "page-end", NULL);
    head.failed |= body->failed;
    pt_status status = pt_sink_drain(sink, &head, error);
    pt_buffer_free(&head);
    return status == PT_OK ? pt_sink_drain(sink, body, error) : status;
}
