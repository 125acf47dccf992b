/* Writes a table of the HTML page. The style sheet wraps the rows of a table that is wider than the
 * screen, so each cell carries the name of its column, and the table an estimate of its width. */
#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "stats/html_charts.h"

/* The widths of stats.css in rem, for a wide font. */
static const double value_letter = 0.55;
static const double title_letter = 0.47;
static const double cell_padding = 0.8;
static const double result_padding = 0.5;
static const double widest_text = 9; /* a longer text takes several lines */

typedef struct table_column {
    pt_buffer title;
    const char *style; /* NULL if all its cells are empty */
    double width;
} table_column;

static bool is_percentage(const char *name)
{
    static const char *const names[] = {"score",         "side_score",   "share",
                                        "earlier_share", "recent_share", "white_score",
                                        "black_score",   "los",          "pair_los"};
    for (size_t i = 0; i < PT_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static size_t longest_word(pt_text text)
{
    size_t longest = 0;
    for (pt_text word; pt_text_split(&text, ' ', &word);)
        longest = PT_MAX(longest, pt_utf8_width(word));
    return longest;
}

static void add_column_title(pt_buffer *title, const pt_table_heading *heading, size_t index)
{
    for (const char *c = heading->names[index]; *c; c++)
        pt_buffer_add_char(title, *c == '_' ? ' ' : *c);
    if (index >= heading->keys && is_percentage(heading->names[index]))
        pt_buffer_add_string(title, ", %");
}

/* The first column of text from the last key on names the row. */
static void describe_column(table_column *column, const pt_memory_table *table, size_t index,
                            bool *has_name, pt_buffer *scratch)
{
    const pt_table_heading *heading = table->heading;
    /* These are the rounds or the opponents of a crosstable. */
    bool is_result = index >= heading->keys && pt_is_digit(heading->names[index][0]);
    bool has_text = false;
    bool has_values = !table->rows;
    size_t longest = 0;
    for (size_t row = 0; row < table->rows; row++) {
        const pt_cell *cell = &pt_memory_table_row(table, row)[index];
        scratch->size = 0;
        pt_cell_format(scratch, cell);
        pt_text text = pt_buffer_text(scratch);
        size_t letters = is_result ? longest_word(text) : pt_utf8_width(text);
        longest = PT_MAX(longest, letters);
        has_text |= cell->kind == PT_CELL_TEXT;
        has_values |= cell->kind != PT_CELL_MISSING;
    }
    if (!has_values)
        return;
    bool is_name = has_text && !is_result && !*has_name && index + 1 >= heading->keys;
    *has_name |= is_name;
    column->style = is_result ? "result" : is_name ? "name" : has_text ? "text" : "number";
    add_column_title(&column->title, heading, index);
    double values = is_name ? widest_text : fmin(value_letter * (double)longest, widest_text);
    double title = title_letter * (double)longest_word(pt_buffer_text(&column->title));
    column->width = fmax(values, title) + (is_result ? result_padding : cell_padding);
}

static void add_table_row(pt_buffer *out, const pt_cell *cells, const table_column *columns,
                          size_t count)
{
    pt_chart_part(out, "row", NULL);
    for (size_t i = 0; i < count; i++) {
        const char *style = columns[i].style;
        if (!style)
            continue;
        bool is_diagonal = strcmp(style, "result") == 0 && cells[i].kind == PT_CELL_TEXT &&
                           pt_text_is(cells[i].text, "x");
        PT_CHART_PART(out, "cell", {"style", pt_cell_string(is_diagonal ? "result x" : style)},
                      {"name", pt_cell_text(pt_buffer_text(&columns[i].title))},
                      {"value", cells[i]});
    }
}

void pt_chart_table(pt_buffer *out, const pt_memory_table *table)
{
    size_t count = table->heading->count;
    table_column *columns = calloc(count, sizeof *columns);
    if (!columns) {
        out->failed = true;
        return;
    }
    pt_buffer scratch = {0};
    bool has_name = false;
    double width = 0;
    for (size_t i = 0; i < count; i++) {
        describe_column(&columns[i], table, i, &has_name, &scratch);
        width += columns[i].width;
    }
    PT_CHART_PART(out, "table", {"width", pt_cell_trimmed(width, 1)});
    for (size_t i = 0; i < count; i++)
        if (columns[i].style)
            PT_CHART_PART(out, "heading", {"style", pt_cell_string(columns[i].style)},
                          {"name", pt_cell_text(pt_buffer_text(&columns[i].title))});
    for (size_t row = 0; row < table->rows; row++)
        add_table_row(out, pt_memory_table_row(table, row), columns, count);
    pt_chart_part(out, "table-end", NULL);
    for (size_t i = 0; i < count; i++) {
        out->failed |= columns[i].title.failed;
        pt_buffer_free(&columns[i].title);
    }
    out->failed |= scratch.failed;
    pt_buffer_free(&scratch);
    free(columns);
}
