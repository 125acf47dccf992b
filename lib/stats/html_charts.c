#include "stats/html_charts.h"

#include "base/utf8.h"
#include "format/pictures/template.h"

static const unsigned char markup[] = {
#include "data/stats.html.inc"
};

static const unsigned char styles_of_page[] = {
#include "data/stats.css.inc"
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

static void end_list(pt_buffer *out, const pt_memory_table *table)
{
    pt_chart_part(out, "list-end", NULL);
    if (table->rows > MAX_BARS)
        PT_CHART_PART(out, "excerpt", {"shown", pt_cell_count(MAX_BARS)},
                      {"rows", pt_cell_count(table->rows)});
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

void pt_chart_bars(pt_buffer *out, const pt_memory_table *table, const char *name)
{
    double greatest = pt_memory_table_max(table, name);
    pt_chart_part(out, "bars", NULL);
    for (size_t row = 0; row < PT_MIN(table->rows, MAX_BARS); row++)
        add_labelled_bar(out, table, row, name, greatest);
    end_list(out, table);
}

/* LETTERS is roughly how many characters fit across the chart. It decides how many columns get a
 * label. */
void pt_chart_columns(pt_buffer *out, const pt_memory_table *table, const char *name,
                      size_t letters)
{
    const double baseline = 86; /* in percent of the height */
    const double tallest = 76;
    size_t count = PT_MIN(table->rows, MAX_COLUMNS);
    double greatest = pt_memory_table_max(table, name);
    pt_buffer label = {0};
    size_t longest = 0;
    for (size_t row = 0; row < count; row++) {
        size_t width = pt_utf8_width(label_of(table, row, &label, out).text);
        longest = PT_MAX(longest, width);
    }
    size_t labelled = 1 + count * (longest + 1) / letters;
    bool all_figures_fit = (double)count * log10(greatest + 1) <= (double)letters;
    bool has_figure = false;
    pt_chart_part(out, "columns", NULL);
    for (size_t row = 0; row < count; row++) {
        double pitch = 100 / (double)count;
        double middle = pitch * ((double)row + 0.5);
        double height = tallest * fraction(pt_memory_table_number(table, row, name), greatest);
        const pt_template_value slot_values[] = {{"label", label_of(table, row, &label, out)},
                                                 {"value", *pt_memory_table_cell(table, row, name)},
                                                 {"x", coordinate(middle - 0.42 * pitch)},
                                                 {"y", coordinate(baseline - height)},
                                                 {"middle", coordinate(middle)},
                                                 {"width", coordinate(0.84 * pitch)},
                                                 {"height", coordinate(height)},
                                                 {0}};
        pt_chart_part(out, "column", slot_values);
        if (height > 0 && (all_figures_fit || (height == tallest && !has_figure))) {
            pt_chart_part(out, "column-figure", slot_values);
            has_figure = true;
        }
        if (row % labelled == 0)
            pt_chart_part(out, "column-label", slot_values);
    }
    pt_chart_part(out, "svg-end", NULL);
    pt_buffer_free(&label);
}

void pt_chart_stack(pt_buffer *out, const double *counts, const char *const *styles)
{
    const double narrowest_with_figure = 9;
    double x = 0;
    pt_chart_part(out, "stack", NULL);
    for (size_t i = 0; i < 3; i++) {
        double width = 100 * fraction(counts[i], counts[0] + counts[1] + counts[2]);
        const pt_template_value slot_values[] = {{"style", pt_cell_string(styles[i])},
                                                 {"count", coordinate(counts[i])},
                                                 {"share", pt_cell_fixed(width, 0)},
                                                 {"x", coordinate(x)},
                                                 {"middle", coordinate(x + width / 2)},
                                                 {"width", coordinate(width)},
                                                 {0}};
        if (width > 0)
            pt_chart_part(out, "stack-part", slot_values);
        if (width >= narrowest_with_figure)
            pt_chart_part(out, "stack-figure", slot_values);
        x += width;
    }
    pt_chart_part(out, "svg-end", NULL);
}

void pt_chart_outcomes(pt_buffer *out, const pt_memory_table *table, const char *games,
                       const char *const *names, const char *const *styles)
{
    double greatest = pt_memory_table_max(table, games);
    PT_CHART_PART(out, "outcomes", {"games", pt_cell_string(games)},
                  {"first", pt_cell_string(styles[0])}, {"second", pt_cell_string(styles[1])},
                  {"third", pt_cell_string(styles[2])},
                  {"score", pt_cell_string(pt_memory_table_score_column(table))});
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
    PT_CHART_PART(out, "intervals", {"score", pt_cell_string(pt_memory_table_score_column(table))});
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

/* A round robin's diagonal has a style of its own. */
static const char *style_of(const pt_cell *cell)
{
    if (cell->kind != PT_CELL_TEXT)
        return "number";
    return pt_text_is(cell->text, "x") ? "text x" : "text";
}

static const char *style_of_column(const pt_memory_table *table, size_t column)
{
    for (size_t row = 0; row < table->rows; row++)
        if (pt_memory_table_row(table, row)[column].kind == PT_CELL_TEXT)
            return "text";
    return "number";
}

void pt_chart_table(pt_buffer *out, const pt_memory_table *table)
{
    const pt_table_heading *heading = table->heading;
    pt_buffer name = {0};
    pt_chart_part(out, "table", NULL);
    for (size_t i = 0; i < heading->count; i++) {
        name.size = 0;
        for (const char *c = heading->names[i]; *c; c++)
            pt_buffer_add_char(&name, *c == '_' ? ' ' : *c);
        PT_CHART_PART(out, "heading", {"style", pt_cell_string(style_of_column(table, i))},
                      {"name", pt_cell_text(pt_buffer_text(&name))});
    }
    for (size_t row = 0; row < table->rows; row++) {
        const pt_cell *cells = pt_memory_table_row(table, row);
        pt_chart_part(out, "row", NULL);
        for (size_t i = 0; i < heading->count; i++)
            PT_CHART_PART(out, "cell", {"style", pt_cell_string(style_of(&cells[i]))},
                          {"value", cells[i]});
    }
    pt_chart_part(out, "table-end", NULL);
    out->failed |= name.failed;
    pt_buffer_free(&name);
}
