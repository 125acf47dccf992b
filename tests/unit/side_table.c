#include "format/table/side_table.h"

#include "tap.h"

static bool has_both(const pt_text *cells)
{
    return cells[0].size && cells[1].size;
}

static const pt_side_layout layout = {
    .columns = {{.names = "old oldname"}, {.names = "new newname"}},
    .is_data = has_both,
    .holds_names = true};

/* Expects that TEXT reads as EXPECTED, which has "OLD>NEW|" for each row, and then any error. */
static void expect_rows(pt_text text, const char *expected)
{
    pt_buffer rows = {0};
    pt_side_table table;
    pt_error error;
    pt_status status = PT_OK;
    pt_side_table_open(&table, &layout, "t", text);
    while ((status = pt_side_table_next(&table, &error)) == PT_OK)
        pt_buffer_printf(&rows, "%.*s>%.*s|", PT_TEXT_ARG(table.cells[0]),
                         PT_TEXT_ARG(table.cells[1]));
    if (status != PT_END)
        pt_buffer_printf(&rows, "%.20s", error.message);
    EXPECT_STRING(pt_buffer_string(&rows), expected);
    pt_side_table_close(&table);
    pt_buffer_free(&rows);
}

typedef struct dialect {
    char separator;
    bool quotes_all, has_header, is_reversed, has_remarks, has_margin, has_row_names;
    const char *line_end;
} dialect;

static bool one_in(uint64_t *seed, size_t count)
{
    return tap_random(seed) % count == 0;
}

static void save_cell(pt_buffer *out, const dialect *style, pt_text text, uint64_t *seed)
{
    bool is_quoted = style->quotes_all || memchr(text.data, style->separator, text.size) ||
                     memchr(text.data, '\n', text.size) || one_in(seed, 8);
    pt_buffer_add_string(out, is_quoted ? "\"" : "");
    while (text.size) {
        if (pt_text_take(&text, " ")) {
            pt_buffer_add_string(out, one_in(seed, 3) ? "\u00a0" : " ");
        } else if (pt_text_take(&text, "é")) {
            pt_buffer_add_string(out, one_in(seed, 2) ? "e\u0301" : "é");
        } else {
            pt_buffer_add_repeated(out, text.data[0], is_quoted && text.data[0] == '"' ? 2 : 1);
            text = pt_text_after(text, 1);
        }
    }
    pt_buffer_add_string(out, one_in(seed, 5) ? " " : "");
    pt_buffer_add_string(out, is_quoted ? "\"" : "");
}

static void save_row(pt_buffer *out, const dialect *style, const char *const *cells, uint64_t *seed)
{
    pt_buffer_add_repeated(out, style->separator, style->has_margin);
    for (size_t i = 0; i < (style->has_remarks ? 3 : 2); i++) {
        pt_buffer_add_repeated(out, style->separator, i > 0);
        save_cell(out, style, pt_text_of(cells[style->is_reversed && i < 2 ? 1 - i : i]), seed);
    }
    pt_buffer_add_string(out, style->line_end);
    if (one_in(seed, 4)) {
        pt_buffer_add_repeated(out, style->separator, tap_random(seed) % 3);
        pt_buffer_add_string(out, style->line_end);
    }
    if (one_in(seed, 6))
        pt_buffer_printf(out, "# checked, twice; by\tme%s", style->line_end);
}

static void any_way_of_saving(void)
{
    static const char *const headers[][3] = {
        {"old", "new", "evidence"}, {"OLD", "NEW", "Games"}, {"Old name", "new_name", "Note"}};
    static const char *const rows[][3] = {{"Réti, R", "Réti, Richard", "same; surely"},
                                          {"Tal", "Tal, Mikhail \"Misha\"", "two\nlines"},
                                          {"丁立人", "Ding Liren", ""}};
    uint64_t seed = 1;
    pt_buffer file = {0};
    for (int i = 0; i < 2000; i++) {
        dialect style = {.separator = "\t;,"[tap_random(&seed) % 3]};
        style.line_end = one_in(&seed, 2) ? "\r\n" : "\n";
        style.quotes_all = one_in(&seed, 2);
        style.has_header = one_in(&seed, 2);
        style.is_reversed = style.has_header && one_in(&seed, 2);
        style.has_remarks = one_in(&seed, 2);
        style.has_margin = one_in(&seed, 4);
        style.has_row_names = style.has_header && one_in(&seed, 4);
        file.size = 0;
        if (one_in(&seed, 3))
            pt_buffer_printf(&file, "Names of the club%c%s", style.separator, style.line_end);
        if (style.has_header)
            save_row(&file, &style, headers[tap_random(&seed) % PT_COUNT(headers)], &seed);
        for (size_t k = 0; k < PT_COUNT(rows); k++) {
            if (style.has_row_names)
                pt_buffer_printf(&file, "\"%zu\"%c", k + 1, style.separator);
            save_row(&file, &style, rows[k], &seed);
        }
        expect_rows(pt_buffer_text(&file),
                    "Réti, R>Réti, Richard|Tal>Tal, Mikhail \"Misha\"|丁立人>Ding Liren|");
    }
    pt_buffer_free(&file);
}

static void quotes_and_comments(void)
{
    expect_rows(PT_TEXT("\"Tiger\" Ho\tHo, T\n#1 fan\tNobody\n#remark\n"),
                "\"Tiger\" Ho>Ho, T|#1 fan>Nobody|");
    expect_rows(PT_TEXT("\"a \\\"b\\\"\"\t\"c\"\n\"d\"\tNA\nNA\te\n"), "a \"b\">c|d>|NA>e|");
    expect_rows(PT_TEXT("\"a\tb\nc\td"), "\"a>b|c>d|");
}

static void joined_files(void)
{
    expect_rows(PT_TEXT("a\tb\nnew\told\nd\tc\nold\tnew\ne\tf\n"), "a>b|c>d|e>f|");
    expect_rows(PT_TEXT("old\tgames\nTal\t3\n"), "t:1: this header nam");
}

static void ambiguous_commas(void)
{
    expect_rows(PT_TEXT("a,b\nTal, M,Tal, Mikhail\n"), "a>b|t:2: it is not clear");
    expect_rows(PT_TEXT("old,new\n\nTal,Tal, Mikhail\n"), "t:3: it is not clear");
    expect_rows(PT_TEXT("old, new\nTal, Mikhail Tal\n"), "Tal>Mikhail Tal|");
    expect_rows(PT_TEXT("\"Tal, M\", \"Tal, Mikhail\"\n"), "Tal, M>Tal, Mikhail|");
}

int main(void)
{
    tap_run("one table saved in many ways gives the same rows", any_way_of_saving);
    tap_run("quotes and # that are part of a name stay", quotes_and_comments);
    tap_run("each header of joined files holds for the rows below it, and must be whole",
            joined_files);
    tap_run("a comma that may be part of a name is an error", ambiguous_commas);
    return tap_finish();
}
