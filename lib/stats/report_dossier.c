/* The report "dossier": what one player plays, what has changed, and where the results are worst.
 * All its tables have the same columns, so that TSV and CSV can join them. */
#include <stdio.h>

#include "notation/language.h"
#include "stats/dossier.h"
#include "stats/html_charts.h"

enum {
    DOSSIER_OPENINGS = 15,
    MAIN_LINE_PART = 25, /* a main line has at least 1/25 of the games with its colour */
    NOTABLE_ROWS = 10,
    NOTABLE_GAMES = 3 /* fewer games show neither a change nor a weakness */
};

typedef enum dossier_table {
    TABLE_RESULTS,
    TABLE_OPENINGS, /* and one more, for Black */
    TABLE_LINES = TABLE_OPENINGS + 2,
    TABLE_CHANGES = TABLE_LINES + 2,
    TABLE_WORST,
    DOSSIER_TABLES
} dossier_table;

static const struct {
    const char *name, *page_title;
} dossier_titles[DOSSIER_TABLES] = {
    {"results", "Results"},
    {"white_openings", "Openings with White"},
    {"black_openings", "Openings with Black"},
    {"white_lines", "Main lines with White"},
    {"black_lines", "Main lines with Black"},
    {"changes", "What has changed lately"},
    {"worst_lines", "The lines with the worst results"},
};

static const char *const dossier_columns[] = {
    "color", "name",        "games", "wins",          "draws",        "losses",
    "score", "performance", "share", "earlier_share", "recent_share", "last_year"};

/* How often ENTRY was chosen in the games of its parent. */
static double share_in(const pt_dossier_entry *entry, pt_dossier_period period)
{
    return entry->parent
               ? pt_ratio(pt_dossier_games(entry, period), pt_dossier_games(entry->parent, period))
               : NAN;
}

static void add_dossier_row(pt_rows *rows, const pt_dossier_entry *entry, pt_text name,
                            pt_dossier_period period)
{
    const uint64_t *sums = entry->sums[period];
    const uint64_t *rated = sums + PT_DOSSIER_RATED;
    double opposition = pt_ratio(sums[PT_DOSSIER_OPPONENT_SUM], pt_finished(rated));
    const pt_cell cells[PT_COUNT(dossier_columns)] = {
        pt_cell_string(pt_color_words[entry->color]),
        pt_cell_text(name),
        PT_OUTCOME_CELLS(sums),
        pt_cell_fixed(pt_performance(pt_score(rated), opposition), 0),
        pt_cell_percent(share_in(entry, PT_ALL_TIME)),
        pt_cell_percent(share_in(entry, PT_EARLIER)),
        pt_cell_percent(share_in(entry, PT_RECENT)),
        pt_cell_nonzero(period == PT_EARLIER ? 0 : entry->last_year),
    };
    pt_rows_add(rows, cells);
}

static void add_period_rows(pt_rows *rows, const pt_dossier_entry *root, uint32_t since)
{
    add_dossier_row(rows, root, PT_TEXT("all"), PT_ALL_TIME);
    if (pt_dossier_games(root, PT_EARLIER) == 0)
        return;
    for (pt_dossier_period period = PT_RECENT; period <= PT_EARLIER; period++) {
        char name[32];
        int size =
            snprintf(name, sizeof name, "%s %u.%02u.%02u", period == PT_RECENT ? "since" : "before",
                     since / 10000, since / 100 % 100, since % 100);
        /* An unknown day or month is left out. */
        while (memcmp(name + size - 3, ".00", 3) == 0)
            size -= 3;
        add_dossier_row(rows, root, (pt_text){name, (size_t)size}, period);
    }
}

static void add_opening_rows(pt_rows *rows, const pt_dossier *dossier, pt_color color)
{
    for (size_t i = 0; i < dossier->entries.count; i++) {
        const pt_dossier_entry *entry = pt_map_value(&dossier->entries, i);
        if (entry->is_opening && entry->color == color)
            add_dossier_row(rows, entry, entry->name, PT_ALL_TIME);
    }
}

/* Whether all games of the parent go on with this line, so that the two need only one row. */
static bool is_only_choice(const pt_dossier_entry *line)
{
    return line && line->plies > 1 &&
           pt_dossier_games(line, PT_ALL_TIME) == pt_dossier_games(line->parent, PT_ALL_TIME);
}

/* Appends the moves that LINE has after the line FROM, indented by the branches above them. */
static void add_branch(pt_buffer *out, const pt_dossier_entry *from, const pt_dossier_entry *line)
{
    for (const pt_dossier_entry *above = from; above->parent; above = above->parent)
        if (!is_only_choice(above))
            pt_buffer_add_string(out, "  ");
    if (from->plies % 2)
        pt_buffer_printf(out, "%zu... ", from->plies / 2 + 1);
    pt_buffer_add_text(out, pt_text_trim(pt_text_after(line->name, from->name.size)));
}

/* Walks the trie in preorder. People get an indented tree, and programs get whole lines. */
static void add_tree_rows(const pt_report_context *context, const pt_dossier_entry *root)
{
    const pt_stats_display *display = context->display;
    bool is_indented = (display->as_html || display->style.format == PT_TABLE_ALIGNED) &&
                       !display->rows.order.size;
    pt_buffer name = {0};
    for (const pt_dossier_entry *line = root->first_child; line;) {
        const pt_dossier_entry *end = line;
        bool is_main = pt_ratio(pt_dossier_games(line, PT_ALL_TIME),
                                pt_dossier_games(root, PT_ALL_TIME)) >= 1.0 / MAIN_LINE_PART;
        if (is_main) {
            while (is_only_choice(end->first_child))
                end = end->first_child;
            name.size = 0;
            add_branch(&name, is_indented ? line->parent : root, end);
            add_dossier_row(context->rows, line, pt_buffer_text(&name), PT_ALL_TIME);
        }
        if (is_main && end->first_child) {
            line = end->first_child;
            continue;
        }
        while (line && !line->next_sibling)
            line = line->parent;
        line = line ? line->next_sibling : NULL;
    }
    pt_rows_check_allocation(context->rows, !name.failed);
    pt_buffer_free(&name);
}

/* Says how notable LINE is. It is left out unless the value is above 0. */
typedef double line_measure(const pt_dossier *dossier, const pt_dossier_entry *line);

/* The two-proportion z-test, on how often the player chose the last move of LINE. */
static double measure_change(const pt_dossier *dossier, const pt_dossier_entry *line)
{
    (void)dossier;
    const double least_difference = 0.2;
    const double least_z = 1.96;
    uint64_t recent = pt_dossier_games(line->parent, PT_RECENT);
    uint64_t earlier = pt_dossier_games(line->parent, PT_EARLIER);
    double difference = fabs(share_in(line, PT_RECENT) - share_in(line, PT_EARLIER));
    bool is_own_move = (line->plies % 2 == 1) == (line->color == PT_WHITE);
    if (!is_own_move || PT_MIN(recent, earlier) < NOTABLE_GAMES ||
        pt_dossier_games(line, PT_ALL_TIME) < NOTABLE_GAMES || difference < least_difference)
        return 0;
    double pooled = pt_ratio(pt_dossier_games(line, PT_RECENT) + pt_dossier_games(line, PT_EARLIER),
                             recent + earlier);
    return difference / sqrt(pooled * (1 - pooled) * (1 / (double)recent + 1 / (double)earlier)) -
           least_z;
}

/* The shortfall against the player's score with this colour, in proportion to its standard error.
 * So a bad score in many games ranks above a worse one in a few. */
static double measure_weakness(const pt_dossier *dossier, const pt_dossier_entry *line)
{
    const uint64_t *outcomes = line->sums[PT_ALL_TIME];
    if (pt_finished(outcomes) < NOTABLE_GAMES)
        return 0;
    return (pt_score(dossier->roots[line->color]->sums[PT_ALL_TIME]) - pt_score(outcomes)) *
           sqrt((double)pt_finished(outcomes));
}

static bool continues_line(const pt_dossier_entry *line, const pt_dossier_entry *start)
{
    while (line && line != start)
        line = line->parent;
    return line != NULL;
}

/* Adds the lines with the highest MEASURE. With DISJOINT, no line continues another, so that the
 * same games are not shown again. */
static void add_notable_rows(pt_rows *rows, const pt_dossier *dossier, line_measure *measure,
                             bool disjoint)
{
    const pt_dossier_entry *shown[NOTABLE_ROWS];
    for (size_t count = 0; count < NOTABLE_ROWS; count++) {
        const pt_dossier_entry *best = NULL;
        double highest = 0;
        for (size_t i = 0; i < dossier->entries.count; i++) {
            const pt_dossier_entry *line = pt_map_value(&dossier->entries, i);
            double value = line->plies ? measure(dossier, line) : 0;
            bool is_better = value > highest;
            for (size_t j = 0; j < count && is_better; j++)
                is_better = disjoint
                                ? !continues_line(line, shown[j]) && !continues_line(shown[j], line)
                                : line != shown[j];
            if (is_better) {
                best = line;
                highest = value;
            }
        }
        if (!best)
            break;
        shown[count] = best;
        add_dossier_row(rows, best, best->name, PT_ALL_TIME);
    }
}

static void add_dossier_table(const pt_report_context *context, const pt_dossier *dossier,
                              dossier_table table)
{
    pt_rows *rows = context->rows;
    bool has_openings = table >= TABLE_OPENINGS && table < TABLE_LINES;
    const pt_table_heading heading = {dossier_columns,
                                      PT_COUNT(dossier_columns),
                                      .keys = 2,
                                      .order = has_openings ? "games:r" : NULL,
                                      .limit = has_openings ? DOSSIER_OPENINGS : 0,
                                      .title_name = "section",
                                      .title = pt_text_of(dossier_titles[table].name)};
    pt_rows_begin(rows, &heading);
    if (table == TABLE_RESULTS) {
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
            if (dossier->roots[color])
                add_period_rows(rows, dossier->roots[color], dossier->recent_since[color]);
    } else if (has_openings) {
        add_opening_rows(rows, dossier, (pt_color)(table - TABLE_OPENINGS));
    } else if (table >= TABLE_CHANGES) {
        add_notable_rows(rows, dossier, table == TABLE_WORST ? measure_weakness : measure_change,
                         table == TABLE_WORST);
    } else if (dossier->roots[table - TABLE_LINES]) {
        add_tree_rows(context, dossier->roots[table - TABLE_LINES]);
    }
    pt_rows_end(rows);
}

static void tabulate_dossier(const pt_report_context *context)
{
    pt_printer *printer = &context->rows->printer;
    if (!context->query->has_player)
        pt_printer_check(
            printer, pt_fail(printer->error, PT_ERR_USAGE, "--report dossier needs --player NAME"));
    pt_dossier dossier;
    pt_dossier_read(context, &dossier);
    for (dossier_table table = 0; table < DOSSIER_TABLES; table++)
        add_dossier_table(context, &dossier, table);
    pt_map_free(&dossier.entries);
}

static void draw_dossier_table(const pt_memory_table *table, pt_buffer *out)
{
    static const char *const results[] = {"wins", "draws", "losses"};
    dossier_table which = TABLE_RESULTS;
    while (which < TABLE_WORST && !pt_text_is(table->heading->title, dossier_titles[which].name))
        which++;
    if (!table->rows && which != TABLE_RESULTS)
        return;
    pt_chart_begin_card(out, "wide", pt_text_of(dossier_titles[which].page_title));
    if (which < TABLE_LINES)
        pt_chart_outcomes(out, table, "games", results, results);
    pt_chart_table(out, table);
    pt_chart_end_card(out);
}

const pt_stats_report pt_dossier_report = {
    .name = "dossier",
    .title = "Dossier",
    .width = PT_DOSSIER_WIDTH,
    .needs = PT_NEEDS_MOVES,
    .fields = "opening",
    .count = pt_dossier_count,
    .tabulate = tabulate_dossier,
    .html = draw_dossier_table,
};
