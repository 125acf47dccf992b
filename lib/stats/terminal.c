/* Draws the summary, the squares and the match report for a terminal, with bars, heat maps and
 * sentences. */
#include <math.h>

#include "stats/renderers.h"

#include "base/escape.h"
#include "base/utf8.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"

enum {
    NARROWEST_NAME = 12,
    WIDEST_NAME = 34,
    NUMBER_WIDTH = 9,
    PERCENT_WIDTH = 7,
    LONGEST_BAR = 20
};

static void add_style(pt_buffer *out, bool color, const char *style)
{
    pt_buffer_add_string(out, color ? style : "");
}

static void add_cell(pt_buffer *out, const pt_cell *cell)
{
    if (cell->kind == PT_CELL_TEXT)
        pt_escape_terminal(out, cell->text);
    else
        pt_cell_format(out, cell);
}

/* Appends CELL and returns the columns that it takes. */
static size_t add_measured(pt_buffer *out, const pt_cell *cell)
{
    size_t start = out->size;
    add_cell(out, cell);
    return pt_utf8_width(pt_text_after(pt_buffer_text(out), start));
}

static size_t width_of(pt_buffer *scratch, const pt_cell *cell)
{
    size_t start = scratch->size;
    size_t width = add_measured(scratch, cell);
    scratch->size = start;
    return width;
}

static void add_flush_left(pt_buffer *out, const pt_cell *cell, size_t width)
{
    size_t taken = add_measured(out, cell);
    pt_buffer_add_repeated(out, ' ', width - PT_MIN(width, taken));
}

/* Right-aligns CELL in WIDTH columns, with at least one space before it. */
static void add_flush_right(pt_buffer *out, const pt_cell *cell, size_t width)
{
    size_t taken = width_of(out, cell);
    pt_buffer_add_repeated(out, ' ', width > taken ? width - taken : 1);
    add_cell(out, cell);
}

static void end_line(pt_buffer *out)
{
    while (out->size && out->data[out->size - 1] == ' ')
        out->size--;
    pt_buffer_add_char(out, '\n');
}

/* Scales PART of WHOLE to a number from 0 to STEPS. */
static size_t steps_of(double part, double whole, size_t steps)
{
    return part > 0 && whole >= part ? (size_t)round(part / whole * (double)steps) : 0;
}

static void add_bar(pt_buffer *out, bool color, size_t eighths)
{
    static const char *const ends[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    if (!eighths)
        return;
    pt_buffer_add_string(out, "  ");
    add_style(out, color, CYAN);
    for (size_t i = 0; i < eighths / 8; i++)
        pt_buffer_add_string(out, "█");
    pt_buffer_add_string(out, ends[eighths % 8]);
    add_style(out, color, PLAIN);
}

/* Part of a sentence, which is left out if its value is missing. */
typedef struct phrase {
    const char *before, *name, *after;
} phrase;

static void add_phrase(pt_buffer *out, const phrase *words, const pt_cell *value)
{
    if (value->kind == PT_CELL_MISSING)
        return;
    pt_buffer_add_string(out, words->before);
    add_cell(out, value);
    pt_buffer_add_string(out, words->after);
}

static void add_totals_text(const pt_memory_table *table, pt_buffer *out)
{
    static const phrase phrases[] = {
        {"games    ", "games", ""},
        {"; White scores ", "score", "%"},
        {"; the player scores ", "side_score", "%"},
        {", with White ", "side_white_score", "%"},
        {", with Black ", "side_black_score", "%"},
        {"\nforfeits ", "forfeits", ""},
        {"\nbyes     ", "byes", ""},
        {"\nplayers  ", "players", ""},
        {"\nplies    ", "plies", ""},
        {"; mean ", "mean_plies", ""},
        {", median ", "median_plies", ""},
        {", most ", "max_plies", ""},
        {"\ndates    ", "first_date", ""},
        {" to ", "last_date", ""},
        {"\nratings  ", "min_elo", ""},
        {" to ", "max_elo", ""},
        {"; mean ", "mean_elo", ""},
        {", the player ", "side_elo", ""},
        {", opponents ", "opponent_elo", ""},
    };
    for (size_t i = 0; i < PT_COUNT(phrases); i++)
        add_phrase(out, &phrases[i], pt_memory_table_lookup(table, phrases[i].name, "value"));
    end_line(out);
}

static size_t score_width(const pt_memory_table *table)
{
    return strlen(pt_memory_table_score_column(table)) + 2;
}

static void add_section_title(const pt_memory_table *table, bool color, size_t name_width,
                              pt_buffer *out)
{
    const pt_cell title = pt_cell_text(table->heading->title);
    const pt_cell labels[] = {pt_cell_string("games"), pt_cell_string("%"),
                              pt_cell_string(pt_memory_table_score_column(table))};
    const size_t widths[] = {NUMBER_WIDTH, PERCENT_WIDTH, score_width(table)};
    bool lacks_scores = pt_text_is(title.text, "results") || pt_text_is(title.text, "side_results");
    add_style(out, color, BOLD);
    add_flush_left(out, &title, name_width + 2);
    add_style(out, color, PLAIN FAINT);
    for (size_t i = 0; i < PT_COUNT(labels) - lacks_scores; i++)
        add_flush_right(out, &labels[i], widths[i]);
    add_style(out, color, PLAIN);
    end_line(out);
}

void pt_terminal_summary(const pt_memory_table *table, pt_buffer *out)
{
    if (pt_text_is(table->heading->title, "totals")) {
        add_totals_text(table, out);
        return;
    }
    size_t name_width = PT_MAX(NARROWEST_NAME + 2, table->heading->title.size) - 2;
    for (size_t row = 0; row < table->rows; row++) {
        size_t width = width_of(out, pt_memory_table_cell(table, row, "name"));
        name_width = PT_MAX(name_width, PT_MIN(width, WIDEST_NAME));
    }
    add_section_title(table, table->color, name_width, out);
    double greatest = pt_memory_table_max(table, "value");
    for (size_t row = 0; row < table->rows; row++) {
        pt_buffer_add_string(out, "  ");
        add_flush_left(out, pt_memory_table_cell(table, row, "name"), name_width);
        add_flush_right(out, pt_memory_table_cell(table, row, "value"), NUMBER_WIDTH);
        add_flush_right(out, pt_memory_table_cell(table, row, "share"), PERCENT_WIDTH);
        add_flush_right(out, pt_memory_table_cell(table, row, pt_memory_table_score_column(table)),
                        score_width(table));
        add_bar(out, table->color,
                steps_of(pt_memory_table_number(table, row, "value"), greatest,
                         8 * (size_t)LONGEST_BAR));
        end_line(out);
    }
}

static void add_heat_map(const pt_memory_table *table, const char *column, bool color,
                         pt_buffer *out)
{
    /* From white to red, among the 256 colours. */
    static const unsigned heat[] = {231, 230, 229, 228, 222, 221, 215, 209, 203};
    double greatest = pt_memory_table_max(table, column);
    const pt_cell widest = pt_cell_fixed(greatest, 0);
    size_t width = width_of(out, &widest) + 1;
    add_style(out, color, BOLD);
    pt_buffer_add_string(out, column);
    add_style(out, color, PLAIN);
    pt_buffer_add_char(out, '\n');
    for (char rank = '8'; rank >= '1'; rank--) {
        pt_buffer_printf(out, "%c ", rank);
        for (int file = 'a'; file <= 'h'; file++) {
            const pt_cell *cell =
                pt_memory_table_lookup(table, (const char[]){(char)file, rank, 0}, column);
            if (color)
                pt_buffer_printf(
                    out, "\033[38;5;16;48;5;%um",
                    heat[steps_of(pt_cell_number_or_nan(cell), greatest, PT_COUNT(heat) - 1)]);
            add_flush_right(out, cell, width);
            pt_buffer_add_char(out, ' ');
        }
        add_style(out, color, PLAIN);
        end_line(out);
    }
    pt_buffer_add_char(out, ' ');
    for (int file = 'a'; file <= 'h'; file++)
        pt_buffer_printf(out, "%*c", (int)width + 1, file);
    end_line(out);
}

void pt_terminal_squares(const pt_memory_table *table, pt_buffer *out)
{
    static const char *const columns[] = {"moves", "captures", "mates"};
    for (size_t i = 0; i < PT_COUNT(columns); i++) {
        pt_buffer_add_string(out, i ? "\n" : "");
        add_heat_map(table, columns[i], table->color, out);
    }
}

static void add_phrases(const pt_memory_table *table, size_t row, const phrase *phrases,
                        pt_buffer *out)
{
    for (; phrases->name; phrases++)
        add_phrase(out, phrases, pt_memory_table_cell(table, row, phrases->name));
}

void pt_terminal_match(const pt_memory_table *table, pt_buffer *out)
{
    static const phrase players[] = {{"", "player", ""}, {" against ", "opponent", ""}, {0}};
    static const phrase games[] = {{"\ngames  ", "games", ":"},
                                   {" +", "wins", ""},
                                   {" -", "losses", ""},
                                   {" =", "draws", ""},
                                   {", score ", "score", "%"},
                                   {"\n       Elo ", "elo", ""},
                                   {" ± ", "error", ""},
                                   {", normalized ", "nelo", ""},
                                   {" ± ", "nelo_error", ""},
                                   {", LOS ", "los", "%"},
                                   {0}};
    static const phrase pairs[] = {{"\npairs  ", "pairs", ":"},
                                   {" [", "ll", ""},
                                   {", ", "ld", ""},
                                   {", ", "even", ""},
                                   {", ", "wd", ""},
                                   {", ", "ww", "]"},
                                   {"\n       Elo ", "pair_elo", ""},
                                   {" ± ", "pair_error", ""},
                                   {", normalized ", "pair_nelo", ""},
                                   {" ± ", "pair_nelo_error", ""},
                                   {", LOS ", "pair_los", "%"},
                                   {0}};
    static const phrase test[] = {
        {"\nSPRT   by ", "basis", ":"}, {" LLR ", "llr", ""},           {" (", "lower", ""},
        {", ", "upper", ")"},           {", verdict: ", "verdict", ""}, {0}};
    if (!table->rows)
        pt_buffer_add_string(out, "games  0\n");
    for (size_t row = 0; row < table->rows; row++) {
        pt_buffer_add_string(out, row ? "\n" : "");
        add_style(out, table->color, BOLD);
        add_phrases(table, row, players, out);
        add_style(out, table->color, PLAIN);
        add_phrases(table, row, games, out);
        if (pt_memory_table_number(table, row, "pairs") > 0)
            add_phrases(table, row, pairs, out);
        add_phrases(table, row, test, out);
        end_line(out);
    }
}
