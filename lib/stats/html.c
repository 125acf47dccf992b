/* Lays out each report as a self-contained HTML page, from the blocks of html_charts.h. */
#include "stats/renderers.h"

#include "stats/html_charts.h"

/* About how many letters fit across a card. */
enum {
    HALF_CARD = 76,
    WIDE_CARD = 150
};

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
        {"first game", "first_date", "", NULL},
        {"last game", "last_date", "", NULL},
    };
    pt_chart_begin_card(out, "tiles", PT_TEXT(""));
    for (size_t i = 0; i < PT_COUNT(tiles); i++)
        pt_chart_tile(out, tiles[i].label, *pt_memory_table_lookup(table, tiles[i].name, "value"),
                      tiles[i].unit, pt_cell_missing());
    pt_chart_end_card(out);
}

/* Draws the first three rows, with these STYLES, and under them the template's LEGEND. */
static void add_results(const pt_memory_table *table, const char *title, const char *const *styles,
                        const char *legend, pt_buffer *out)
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
    pt_chart_begin_card(out, "wide plain-title", pt_text_of(title));
    pt_chart_stack(out, counts, styles);
    pt_chart_part(out, legend, slot_values);
    for (size_t row = unfinished_row + 1; row < table->rows; row++)
        PT_CHART_PART(out, "irregular-result",
                      {"result", *pt_memory_table_cell(table, row, "name")},
                      {"games", *pt_memory_table_cell(table, row, "value")});
    pt_chart_end_card(out);
}

void pt_html_summary(const pt_memory_table *table, pt_buffer *out)
{
    pt_text title = table->heading->title;
    if (pt_text_is(title, "totals")) {
        add_totals(table, out);
    } else if (pt_text_is(title, "results")) {
        add_results(table, "results", colors, "results", out);
    } else if (pt_text_is(title, "side_results")) {
        add_results(table, "the player's results", sides, "side-results", out);
    } else {
        bool is_opponent_ratings = pt_text_is(title, "opponent_ratings");
        pt_chart_begin_card(out, "plain-title",
                            is_opponent_ratings ? PT_TEXT("opponents' ratings") : title);
        if (table->heading->order)
            pt_chart_bars(out, table, "value");
        else
            pt_chart_columns(out, table, "value", HALF_CARD);
        pt_chart_end_card(out);
    }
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
    pt_chart_bars(out, table, "error_rate");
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
        pt_chart_columns(out, table, "games", WIDE_CARD);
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
        pt_chart_bars(out, table, charts[i][0]);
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
    pt_chart_bars(out, &view, "points");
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
                             const char *const *names, const char *const *labels, pt_buffer *out)
{
    static const char *const columns[] = {"label", "count"};
    const pt_table_heading heading = {columns, PT_COUNT(columns), .keys = 1};
    pt_memory_table counts = {.heading = &heading};
    for (size_t i = 0; names[i]; i++)
        out->failed |= !pt_memory_table_add(
            &counts, (const pt_cell[]){pt_cell_string(labels[i]),
                                       *pt_memory_table_cell(table, row, names[i])});
    pt_chart_begin_card(out, "", pt_text_of(title));
    pt_chart_columns(out, &counts, "count", HALF_CARD);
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
        add_distribution(table, row, "Games", games, games, out);
        if (pt_memory_table_number(table, row, "pairs") > 0)
            add_distribution(table, row, "Pairs, by their points", pairs, points, out);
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
