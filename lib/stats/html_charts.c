#include "stats/html_charts.h"

#include <math.h>

#include "base/utf8.h"
#include "format/pictures/template.h"

static const unsigned char markup[] = {
#include "data/pages/stats.html.inc"
};

static const unsigned char styles_of_page[] = {
#include "data/pages/stats.css.inc"
};

enum {
    MAX_SLOTS = 8,
    MAX_BARS = 30,
    MAX_COLUMNS = 250
};

void pt_chart_part(pt_buffer *out, const char *part, const pt_template_value *slot_values)
{
    pt_buffer values = {0};
    size_t ends[MAX_SLOTS + 1] = {0};
    size_t count = 0;
    for (; slot_values && count < MAX_SLOTS && slot_values[count].slot; count++) {
        pt_cell_format(&values, &slot_values[count].value);
        ends[count + 1] = values.size;
    }
    const char *text = pt_buffer_text(&values).data;
    pt_slot slots[MAX_SLOTS] = {{0}};
    for (size_t i = 0; i < count; i++)
        slots[i] = (pt_slot){slot_values[i].slot,
                             pt_text_between(text + ends[i], text + ends[i + 1]), PT_SLOT_TEXT};
    pt_template_fill(out, pt_template_part(PT_EMBEDDED(markup), part), slots, count);
    out->failed |= values.failed;
    pt_buffer_free(&values);
}

void pt_chart_begin_page(pt_buffer *out, const char *title, pt_text subject)
{
    const pt_slot slots[] = {{"title", pt_text_of(title), PT_SLOT_TEXT},
                             {"subject", subject, PT_SLOT_TEXT},
                             {"style", PT_EMBEDDED(styles_of_page), PT_SLOT_MARKUP}};
    pt_template_fill(out, pt_template_part(PT_EMBEDDED(markup), "page"), slots, PT_COUNT(slots));
}

void pt_chart_begin_card(pt_buffer *out, const char *style, pt_text title)
{
    PT_CHART_PART(out, "card", {"style", pt_cell_string(style)}, {"title", pt_cell_text(title)});
}

void pt_chart_end_card(pt_buffer *out)
{
    pt_chart_part(out, "card-end", NULL);
}

void pt_chart_tile(pt_buffer *out, const char *label, pt_cell value, const char *unit,
                   pt_cell error)
{
    if (value.kind != PT_CELL_MISSING)
        PT_CHART_PART(out, error.kind == PT_CELL_MISSING ? "tile" : "tile-with-error",
                      {"label", pt_cell_string(label)}, {"value", value},
                      {"unit", pt_cell_string(unit)}, {"error", error});
}

static pt_cell coordinate(double value)
{
    return pt_cell_trimmed(isfinite(value) ? value : 0, 2);
}

static double fraction(double part, double whole)
{
    return whole > 0 && part > 0 ? part / whole : 0;
}

/* Joins the keys of a row into a label, using the buffer LABEL. If that runs out of memory, OUT is
 * marked as failed. */
static pt_cell label_of(const pt_memory_table *table, size_t row, pt_buffer *label, pt_buffer *out)
{
    label->size = 0;
    for (size_t i = 0; i < table->heading->keys; i++) {
        const pt_cell *key = &pt_memory_table_row(table, row)[i];
        pt_buffer_add_string(label, i ? " · " : "");
        pt_buffer_add_string(label, key->kind == PT_CELL_MISSING ? "?" : "");
        pt_cell_format(label, key);
    }
    out->failed |= label->failed;
    return pt_cell_text(pt_buffer_text(label));
}

static void note_excerpt(pt_buffer *out, const pt_memory_table *table, size_t shown)
{
    if (table->rows > shown)
        PT_CHART_PART(out, "excerpt", {"shown", pt_cell_count(shown)},
                      {"rows", pt_cell_count(table->rows)});
}

static void end_list(pt_buffer *out, const pt_memory_table *table)
{
    pt_chart_part(out, "list-end", NULL);
    note_excerpt(out, table, MAX_BARS);
}

/* The title of the axis that has the labels. */
static pt_cell key_title(const pt_memory_table *table)
{
    return pt_cell_string(table->heading->keys == 1 ? table->heading->names[0] : "");
}

static void add_labelled_bar(pt_buffer *out, const pt_memory_table *table, size_t row,
                             const char *name, double greatest)
{
    pt_buffer label = {0};
    double share = fraction(pt_memory_table_number(table, row, name), greatest);
    PT_CHART_PART(out, "bar", {"label", label_of(table, row, &label, out)},
                  {"width", coordinate(100 * share)},
                  {"value", *pt_memory_table_cell(table, row, name)});
    pt_buffer_free(&label);
}

void pt_chart_bars(pt_buffer *out, const pt_memory_table *table, const char *name, const char *unit)
{
    double greatest = pt_memory_table_max(table, name);
    PT_CHART_PART(out, "bars", {"key", key_title(table)}, {"unit", pt_cell_string(unit)});
    for (size_t row = 0; row < PT_MIN(table->rows, MAX_BARS); row++)
        add_labelled_bar(out, table, row, name, greatest);
    end_list(out, table);
}

/* About how many letters fit across a chart in cards of three widths, and the CSS class of a label
 * that needs at least that width. */
static const struct {
    size_t letters;
    const char *style;
} card_widths[] = {{38, ""}, {70, "from-medium"}, {140, "from-wide"}};

/* The class for the text of column ROW, or NULL if no card has room for it. A card shows every nth
 * text, so that COUNT texts of this LENGTH do not overlap, and a wider card shows those too. */
static const char *thinned_style(size_t row, size_t count, size_t length)
{
    const char *style = NULL;
    size_t step = 1;
    for (size_t i = PT_COUNT(card_widths); i-- > 0;) {
        step *= 1 + count * (length + 1) / (step * card_widths[i].letters);
        if (row % step == 0)
            style = card_widths[i].style;
    }
    return style;
}

/* The class for the figures above COUNT columns, which are shown all or not at all, or NULL. */
static const char *figure_style(size_t count, size_t digits)
{
    for (size_t i = 0; i < PT_COUNT(card_widths); i++)
        if (count * (digits + 1) <= card_widths[i].letters)
            return card_widths[i].style;
    return NULL;
}

/* In percent of the height of a chart of columns. */
enum {
    COLUMNS_BASELINE = 88,
    TALLEST_COLUMN = 78
};

/* Begins a chart of counts up to GREATEST, with grid lines that are 1, 2 or 5 times a power of ten
 * apart. Returns the value of the top line. */
static double begin_columns(pt_buffer *out, pt_cell key, const char *unit, double greatest)
{
    const double most_steps = 5;
    double step = 1;
    for (unsigned i = 0; step * most_steps < greatest; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    unsigned steps = (unsigned)fmax(ceil(greatest / step), 1);
    PT_CHART_PART(out, "columns", {"key", key}, {"unit", pt_cell_string(unit)},
                  {"digits", coordinate(1 + floor(log10(step * steps)))});
    for (unsigned i = 0; i <= steps; i++)
        PT_CHART_PART(out, "grid-line", {"value", coordinate(step * i)},
                      {"y", coordinate(COLUMNS_BASELINE - TALLEST_COLUMN * fraction(i, steps))});
    return step * steps;
}

void pt_chart_columns(pt_buffer *out, const pt_memory_table *table, const char *name,
                      const char *unit)
{
    size_t count = PT_MIN(table->rows, MAX_COLUMNS);
    double greatest = pt_memory_table_max(table, name);
    pt_buffer label = {0};
    size_t longest = 0;
    for (size_t row = 0; row < count; row++) {
        size_t width = pt_utf8_width(label_of(table, row, &label, out).text);
        longest = PT_MAX(longest, width);
    }
    const char *of_figures = figure_style(count, 1 + (size_t)log10(fmax(greatest, 1)));
    double top = begin_columns(out, key_title(table), unit, greatest);
    for (size_t row = 0; row < count; row++) {
        double pitch = 100 / (double)count;
        double middle = pitch * ((double)row + 0.5);
        double height = TALLEST_COLUMN * fraction(pt_memory_table_number(table, row, name), top);
        const pt_template_value text = {"label", label_of(table, row, &label, out)};
        const pt_template_value value = {"value", *pt_memory_table_cell(table, row, name)};
        const pt_template_value y = {"y", coordinate(COLUMNS_BASELINE - height)};
        const char *of_label = thinned_style(row, count, longest);
        PT_CHART_PART(out, "column", text, value, y, {"x", coordinate(middle - 0.42 * pitch)},
                      {"width", coordinate(0.84 * pitch)}, {"height", coordinate(height)});
        if (of_figures && height > 0)
            PT_CHART_PART(out, "column-figure", value, y, {"middle", coordinate(middle)},
                          {"style", pt_cell_string(of_figures)});
        if (of_label)
            PT_CHART_PART(out, "column-label", text, {"middle", coordinate(middle)},
                          {"style", pt_cell_string(of_label)});
    }
    PT_CHART_PART(out, "columns-end", {"key", key_title(table)});
    note_excerpt(out, table, count);
    pt_buffer_free(&label);
}

void pt_chart_stack(pt_buffer *out, const double *counts, const char *const *styles)
{
    pt_chart_part(out, "stack", NULL);
    for (size_t i = 0; i < 3; i++) {
        double width = 100 * fraction(counts[i], counts[0] + counts[1] + counts[2]);
        if (width > 0)
            PT_CHART_PART(out, "stack-part", {"style", pt_cell_string(styles[i])},
                          {"count", coordinate(counts[i])}, {"share", pt_cell_fixed(width, 0)},
                          {"width", coordinate(width)});
    }
    pt_chart_part(out, "list-end", NULL);
}

void pt_chart_outcomes(pt_buffer *out, const pt_memory_table *table, const char *games,
                       const char *const *names, const char *const *styles)
{
    double greatest = pt_memory_table_max(table, games);
    PT_CHART_PART(out, "outcomes", {"games", pt_cell_string(games)},
                  {"first", pt_cell_string(styles[0])}, {"second", pt_cell_string(styles[1])},
                  {"third", pt_cell_string(styles[2])});
    for (size_t row = 0; row < PT_MIN(table->rows, MAX_BARS); row++) {
        add_labelled_bar(out, table, row, games, greatest);
        const double counts[] = {pt_memory_table_number(table, row, names[0]),
                                 pt_memory_table_number(table, row, names[1]),
                                 pt_memory_table_number(table, row, names[2])};
        pt_chart_stack(out, counts, styles);
        PT_CHART_PART(
            out, "figure",
            {"value", *pt_memory_table_cell(table, row, pt_memory_table_score_column(table))});
    }
    end_list(out, table);
}

void pt_chart_intervals(pt_buffer *out, const pt_memory_table *table)
{
    pt_buffer label = {0};
    pt_chart_part(out, "intervals", NULL);
    for (size_t row = 0; row < PT_MIN(table->rows, MAX_BARS); row++) {
        const pt_cell *score =
            pt_memory_table_cell(table, row, pt_memory_table_score_column(table));
        PT_CHART_PART(out, score->kind == PT_CELL_MISSING ? "no-interval" : "interval",
                      {"label", label_of(table, row, &label, out)}, {"score", *score},
                      {"low", *pt_memory_table_cell(table, row, "low")},
                      {"high", *pt_memory_table_cell(table, row, "high")},
                      {"games", *pt_memory_table_cell(table, row, "games")});
    }
    end_list(out, table);
    pt_buffer_free(&label);
}

void pt_chart_heat_map(pt_buffer *out, const pt_memory_table *table, const char *name)
{
    const double side = 40;
    double greatest = pt_memory_table_max(table, name);
    double total = 0;
    for (size_t row = 0; row < table->rows; row++)
        total += pt_memory_table_number(table, row, name);
    pt_chart_part(out, "board", NULL);
    for (int i = 0; i < 64; i++) {
        int file = i % 8;
        int rank = i / 8;
        const char square[] = {(char)('a' + file), (char)('1' + rank), '\0'};
        const pt_cell *value = pt_memory_table_lookup(table, square, name);
        double heat = fraction(pt_cell_number_or_nan(value), greatest);
        double share = 100 * fraction(pt_cell_number_or_nan(value), total);
        PT_CHART_PART(out, "square", {"square", pt_cell_string(square)}, {"value", *value},
                      {"x", coordinate(side * file)}, {"y", coordinate(side * (7 - rank))},
                      {"heat", coordinate(0.04 + 0.96 * heat)},
                      {"style", pt_cell_string(heat > 0.6 ? "hot" : "cool")},
                      {"share", pt_cell_fixed(share > 0 ? share : NAN, 1)});
    }
    pt_chart_part(out, "svg-end", NULL);
}
