#include "format/table/side_table.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "format/table/csv.h"

enum {
    SAMPLE_ROWS = 50 /* rows with text that are searched for the header */
};

#define ABSENT SIZE_MAX

typedef struct pt_side_cell {
    size_t start, size; /* in the table's text */
    bool is_quoted;
    bool follows_comma_space;
} side_cell;

static pt_text cell_text(const pt_side_table *table, size_t index)
{
    if (index >= table->row_size || table->text.failed)
        return PT_TEXT("");
    return (pt_text){pt_buffer_text(&table->text).data + table->row[index].start,
                     table->row[index].size};
}

static void add_cell(pt_side_table *table, pt_csv_cell cell)
{
    if (!PT_RESERVE(table->row, table->row_capacity, table->row_size + 1)) {
        table->text.failed = true;
        return;
    }
    size_t start = table->text.size;
    table->scratch.size = 0;
    pt_csv_add_unquoted(&table->scratch, cell);
    pt_unicode_normalize(&table->text, pt_buffer_text(&table->scratch), PT_KEEP_PUNCTUATION);
    bool may_be_split = table->separator == ',' && table->row_size && !cell.is_quoted &&
                        !table->row[table->row_size - 1].is_quoted;
    table->row[table->row_size++] = (side_cell){
        .start = start,
        .size = table->text.size - start,
        .is_quoted = cell.is_quoted,
        .follows_comma_space = may_be_split && cell.text.size && cell.text.data[0] == ' ',
    };
}

/* The number of cells up to the last that has text. */
static size_t filled_width(const pt_side_table *table)
{
    size_t width = table->row_size;
    while (width && table->row[width - 1].size == 0)
        width--;
    return width;
}

static bool has_comma_space(const pt_side_table *table, size_t width)
{
    for (size_t i = 0; i < width && i < table->row_size; i++)
        if (table->row[i].follows_comma_space && table->row[i].size)
            return true;
    return false;
}

/* Reads the next row that has text, and returns it as it was written. Empty at the end. */
static pt_text read_row(pt_side_table *table)
{
    while (table->rest.size) {
        const char *start = table->rest.data;
        table->row_size = table->text.size = 0;
        pt_csv_cell cell;
        do {
            cell = pt_csv_take(&table->rest, table->separator);
            add_cell(table, cell);
        } while (!cell.is_last);
        table->line = table->next_line;
        for (const char *at = start; at < table->rest.data; at++)
            table->next_line += *at == '\n';
        pt_text written = pt_text_between(start, table->rest.data);
        if (filled_width(table) && !pt_csv_is_empty_row(written))
            return written;
    }
    return PT_TEXT("");
}

/* A name may begin with #, as in "#1 fan", so such a row is data if it has the cells for that. */
static bool is_comment(const pt_side_table *table)
{
    pt_text first = cell_text(table, 0);
    if (pt_text_starts(first, "```")) /* Markdown's fence around a pasted table */
        return true;
    return pt_text_starts(first, "#") &&
           (table->column_count == 1 || filled_width(table) < 2 || first.size == 1 ||
            pt_text_starts(first, "# ") || pt_text_starts(first, "##") ||
            has_comma_space(table, SIZE_MAX));
}

static bool is_named(pt_text cell, pt_text name)
{
    size_t matched = 0;
    for (size_t i = 0; i < cell.size; i++) {
        char c = cell.data[i];
        if ((pt_is_alphanumeric(c) || (c & 0x80)) &&
            (matched == name.size || pt_lower(c) != name.data[matched++]))
            return false;
    }
    return matched == name.size;
}

/* The cell of the row that best names COLUMN, other than those of the columns before it. */
static size_t find_column(const pt_side_table *table, const pt_side_column_map *map, size_t column)
{
    pt_text names = pt_text_of(table->layout->columns[column].names);
    for (pt_text name; pt_text_split(&names, ' ', &name);) {
        for (size_t i = 0; i < table->row_size; i++) {
            bool is_free = is_named(cell_text(table, i), name);
            for (size_t earlier = 0; is_free && earlier < column; earlier++)
                is_free = map->index[earlier] != i;
            if (is_free)
                return i;
        }
    }
    return ABSENT;
}

/* Whether the row is a header. If so, *MAP says where it has the columns. */
static bool read_header(const pt_side_table *table, pt_side_column_map *map)
{
    pt_side_column_map found = {.width = table->row_size};
    for (size_t i = 0; i < table->column_count; i++) {
        found.index[i] = find_column(table, &found, i);
        if (found.index[i] == ABSENT && !table->layout->columns[i].is_optional)
            return false;
    }
    *map = found;
    return true;
}

static void rewind_to(pt_side_table *table, pt_text text, char separator)
{
    table->rest = text;
    table->separator = separator;
    table->next_line = 1;
}

/* Reads the first rows of TEXT with SEPARATOR, and returns how well that fits: best if it shows a
 * header, and else by the share of rows that it splits. */
static size_t try_separator(pt_side_table *table, pt_text text, char separator, size_t *header_line)
{
    enum {
        SPLITS_SOME = 1,
        SPLITS_HALF,
        SHOWS_HEADER
    };
    size_t rows = 0;
    size_t split_rows = 0;
    rewind_to(table, text, separator);
    while (rows < SAMPLE_ROWS && read_row(table).size) {
        pt_side_column_map map;
        if (read_header(table, &map) && (map.width > 1 || !is_comment(table))) {
            *header_line = table->line;
            return SHOWS_HEADER + map.width;
        }
        if (!pt_text_starts(cell_text(table, 0), "#")) {
            rows++;
            split_rows += filled_width(table) > 1;
        }
    }
    if (split_rows == 0)
        return 0;
    /* Unlike the other separators, a tab is never part of a name. */
    return 2 * split_rows >= rows || separator == '\t' ? SPLITS_HALF : SPLITS_SOME;
}

/* Puts the columns in the layout's order. Empty columns may stand to the left of the table. */
static void map_by_order(pt_side_table *table)
{
    size_t width = filled_width(table);
    size_t first = 0;
    while (first + table->column_count < width && table->row[first].size == 0)
        first++;
    for (size_t i = 0; i < table->column_count; i++)
        table->column_map.index[i] = first + i;
}

void pt_side_table_open(pt_side_table *table, const pt_side_layout *layout, const char *path,
                        pt_text text)
{
    *table = (pt_side_table){.layout = layout, .path = path};
    while (table->column_count < PT_SIDE_COLUMNS && layout->columns[table->column_count].names)
        table->column_count++;
    char best = '\t';
    size_t best_fit = 0;
    for (const char *separator = PT_CSV_SEPARATORS; *separator; separator++) {
        size_t header_line = 0;
        size_t fit = try_separator(table, text, *separator, &header_line);
        if (fit > best_fit) {
            best = *separator;
            best_fit = fit;
            table->header_line = header_line;
        }
    }
    rewind_to(table, text, best);
}

/* R's write.table begins each row with its number in quotes, and has no header for that column. */
static void skip_row_names(pt_side_table *table)
{
    uint64_t number = 0;
    if (table->row_size != table->column_map.width + 1 || !table->row[0].is_quoted ||
        !pt_text_to_unsigned(cell_text(table, 0), &number))
        return;
    table->column_map.width++;
    for (size_t i = 0; i < table->column_count; i++)
        table->column_map.index[i] += table->column_map.index[i] != ABSENT;
}

/* R and pandas write a missing value as NA or the like, without quotes. A spreadsheet writes the
 * error of a formula in capitals after a #, as in #N/A, #NV and #REF!. */
static bool is_missing_value(const pt_side_table *table, size_t column)
{
    size_t index = table->column_map.index[column];
    /* The first column is what is looked up, and a player may be called NA. But R quotes names. */
    bool may_be_name = column == 0;
    for (size_t i = 0; i < table->row_size; i++)
        may_be_name &= !table->row[i].is_quoted;
    static const char *const words[] = {"NA", "N/A", "<NA>", "NaN", "NULL"};
    pt_text text = cell_text(table, index);
    for (size_t i = 0; i < PT_COUNT(words); i++)
        if (pt_text_is(text, words[i]))
            return !table->row[index].is_quoted && !may_be_name;
    bool is_error = text.size > 2 && text.data[0] == '#' && !pt_is_digit(text.data[1]);
    for (size_t i = 1; is_error && i < text.size; i++)
        is_error = !pt_is_lower(text.data[i]) && text.data[i] != ' ';
    return is_error;
}

static bool is_list_of_lines(const pt_side_table *table)
{
    return table->column_count == 1 && table->column_map.width <= 1;
}

static void pick_cells(pt_side_table *table, pt_text written)
{
    if (!table->has_data && table->column_map.width)
        skip_row_names(table);
    else if (!table->has_data)
        map_by_order(table);
    for (size_t i = 0; i < table->column_count; i++) {
        size_t index = table->column_map.index[i];
        table->cells[i] = is_missing_value(table, i) ? PT_TEXT("") : cell_text(table, index);
    }
    table->has_unnamed_extra_cells =
        !table->header_line &&
        filled_width(table) > table->column_map.index[0] + table->column_count;
    if (is_list_of_lines(table) && filled_width(table) > 1)
        table->cells[0] = pt_text_trim(written);
}

/* Whether a comma that belongs to the text of a cell may have been taken for a separator. */
static bool has_ambiguous_comma(const pt_side_table *table)
{
    if (table->separator != ',' || is_list_of_lines(table))
        return false;
    size_t width = table->column_map.width;
    if (width)
        return filled_width(table) > width && has_comma_space(table, SIZE_MAX);
    width = table->column_map.index[0] + table->column_count;
    return (table->layout->holds_names || filled_width(table) > width) &&
           has_comma_space(table, width + 1);
}

/* The usual name of a column, if the row has it in a cell. Empty if it has none. */
static pt_text column_name_in_row(const pt_side_table *table)
{
    for (size_t column = 0; column < table->column_count; column++) {
        pt_text names = pt_text_of(table->layout->columns[column].names);
        pt_text name = pt_text_word(&names);
        for (size_t i = 0; i < table->row_size; i++)
            if (is_named(cell_text(table, i), name))
                return name;
    }
    return PT_TEXT("");
}

/* Whether the row is data. Titles stand above the header or, with no header, above the data. */
static bool take_row(pt_side_table *table, pt_text written)
{
    bool is_comment_row = is_comment(table);
    if (table->header_line && (!is_comment_row || table->line == table->header_line) &&
        read_header(table, &table->column_map)) {
        table->has_data = false;
        return false;
    }
    if (is_comment_row)
        return false;
    table->is_above_header = table->line < table->header_line;
    pick_cells(table, written);
    if (table->is_above_header)
        return table->layout->is_data(table->cells) && !has_ambiguous_comma(table);
    if (!table->has_data && !table->header_line && !table->layout->is_data(table->cells)) {
        table->title_line = table->title_line ? table->title_line : table->line;
        return false;
    }
    table->has_data = true;
    return true;
}

pt_status pt_side_table_next(pt_side_table *table, pt_error *error)
{
    bool is_first = !table->has_data && !table->header_line;
    pt_text written;
    do {
        written = read_row(table);
    } while (written.size && !take_row(table, written));
    if (table->text.failed || table->scratch.failed)
        return pt_fail_memory(error);
    if (!written.size)
        return PT_END;
    pt_text name = is_first ? column_name_in_row(table) : PT_TEXT("");
    if (name.size)
        return pt_fail(error, PT_ERR_SYNTAX,
                       "%s:%zu: this header names the column \"%.*s\", but not all that are needed",
                       table->path, table->line, PT_TEXT_ARG(name));
    if (has_ambiguous_comma(table))
        return pt_fail(error, PT_ERR_SYNTAX,
                       "%s:%zu: it is not clear which commas separate the cells; put each name in "
                       "double quotes, or separate the cells by tabs or semicolons",
                       table->path, table->line);
    return PT_OK;
}

void pt_side_table_close(pt_side_table *table)
{
    free(table->row);
    pt_buffer_free(&table->text);
    pt_buffer_free(&table->scratch);
}
