#include <math.h>

#include "format/table/table.h"

#include <unistd.h>

#include "base/file.h"
#include "format/table/json.h"
#include "tap.h"

static const char *const names[] = {"name", "all_games", "score", "mate"};

static pt_table *new_table(pt_table_style style, size_t columns)
{
    pt_table *table = NULL;
    REQUIRE(pt_table_new(style, names, columns, &table, NULL) == PT_OK);
    return table;
}

static void expect_table(pt_table_style style, const pt_cell *cells, size_t columns, size_t rows,
                         const char *expected)
{
    pt_table *table = new_table(style, columns);
    pt_buffer formatted = {0};
    pt_buffer out = {0};
    for (size_t i = 0; i < rows; i++)
        pt_table_row(table, cells + i * columns, &formatted);
    pt_table_put(table, pt_buffer_text(&formatted), &out);
    pt_table_end(table, &out);
    EXPECT_TEXT(pt_buffer_text(&out), expected);
    pt_buffer_free(&formatted);
    pt_buffer_free(&out);
    pt_table_free(table);
}

static void expect_sample(const char *format, const char *expected)
{
    pt_table_style style = {0};
    REQUIRE(pt_table_format_named(format, &style.format));
    const pt_cell cells[] = {pt_cell_string("Réti, R"), pt_cell_count(1200),
                             pt_cell_fixed(50, 1),      pt_cell_boolean(true),
                             pt_cell_string("丁立人"),  pt_cell_integer(-5),
                             pt_cell_trimmed(0.25, 3),  pt_cell_missing()};
    expect_table(style, cells, 4, 2, expected);
}

static void aligned(void)
{
    expect_sample("table", "name     all_games  score  mate\n"
                           "Réti, R       1200   50.0  true\n"
                           "丁立人          -5   0.25\n");
}

static void streaming(void)
{
    expect_sample("tsv",
                  "name\tall_games\tscore\tmate\nRéti, R\t1200\t50.0\ttrue\n丁立人\t-5\t0.25\t\n");
    expect_sample("csv",
                  "name,all_games,score,mate\n\"Réti, R\",1200,50.0,true\n丁立人,-5,0.25,\n");
    expect_sample("json", "{\"name\":\"Réti, R\",\"all_games\":1200,\"score\":50.0,\"mate\":true}\n"
                          "{\"name\":\"丁立人\",\"all_games\":-5,\"score\":0.25,\"mate\":null}\n");
}

static void markdown(void)
{
    expect_sample("markdown", "| name    | all_games | score | mate |\n"
                              "| ------- | --------: | ----: | ---- |\n"
                              "| Réti, R |      1200 |  50.0 | true |\n"
                              "| 丁立人  |        -5 |  0.25 |      |\n");
}

static void expect_cell(pt_table_style style, pt_cell cell, const char *expected)
{
    style.no_header = true;
    expect_table(style, &cell, 1, 1, expected);
}

static void awkward_text(void)
{
    static const struct {
        pt_table_style style;
        const char *expected;
    } cases[] = {
        {{.format = PT_TABLE_ALIGNED}, "a\\tb\\nc\\r\\\"|\\x1b\n"},
        {{.format = PT_TABLE_TSV}, "a\\tb\\nc\\r\\\\\"|\x1b\n"},
        {{.format = PT_TABLE_TSV, .terminal = true}, "a\\tb\\nc\\r\\\\\"|\\x1b\n"},
        {{.format = PT_TABLE_CSV}, "\"a\tb\nc\r\\\"\"|\x1b\"\n"},
        {{.format = PT_TABLE_CSV, .terminal = true}, "\"a\\tb\nc\\r\\\"\"|\\x1b\"\n"},
        {{.format = PT_TABLE_JSON}, "{\"name\":\"a\\tb\\nc\\r\\\\\\\"|\\u001b\"}\n"},
        {{.format = PT_TABLE_MARKDOWN}, "| a\\tb<br>c\\r\\\\\"\\|\\x1b |\n"},
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        expect_cell(cases[i].style, pt_cell_string("a\tb\nc\r\\\"|\x1b"), cases[i].expected);
    expect_cell((pt_table_style){.format = PT_TABLE_MARKDOWN}, pt_cell_string("_a_b_ <i>*"),
                "| \\_a_b\\_ \\<i\\>\\* |\n");
}

static void formulas(void)
{
    static const char *const cases[][2] = {{"=1+1", "'=1+1\n"}, {"+cmd", "'+cmd\n"},
                                           {"-1+2", "'-1+2\n"}, {"@SUM(1,2)", "\"'@SUM(1,2)\"\n"},
                                           {"\tx", "'\tx\n"},   {" =1", "' =1\n"},
                                           {"-5", "-5\n"},      {"+0.31", "+0.31\n"},
                                           {"-", "-\n"},        {"1-0", "1-0\n"},
                                           {"", "\"\"\n"}};
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        expect_cell((pt_table_style){.format = PT_TABLE_CSV}, pt_cell_string(cases[i][0]),
                    cases[i][1]);
    expect_cell((pt_table_style){.format = PT_TABLE_CSV, .raw = true}, pt_cell_string("=1+1"),
                "=1+1\n");
}

static void numbers(void)
{
    pt_table_style tsv = {.format = PT_TABLE_TSV};
    expect_cell(tsv, pt_cell_integer(INT64_MIN), "-9223372036854775808\n");
    expect_cell(tsv, pt_cell_fixed(99.96, 1), "100.0\n");
    expect_cell(tsv, pt_cell_fixed(-0.04, 1), "0.0\n");
    expect_cell(tsv, pt_cell_fixed(-1.5, 3), "-1.500\n");
    expect_cell(tsv, pt_cell_fixed(2700.6, 0), "2701\n");
    expect_cell(tsv, pt_cell_trimmed(180, 2), "180\n");
    expect_cell(tsv, pt_cell_fixed(NAN, 1), "\n");
    expect_cell(tsv, pt_cell_trimmed(INFINITY, 1), "\n");
}

static void no_rows(void)
{
    expect_table((pt_table_style){.format = PT_TABLE_CSV}, NULL, 2, 0, "name,all_games\n");
    expect_table((pt_table_style){.format = PT_TABLE_ALIGNED}, NULL, 2, 0, "name  all_games\n");
    expect_table((pt_table_style){.format = PT_TABLE_JSON}, NULL, 2, 0, "");
}

static void lay_out_in_batches(size_t batch, pt_buffer *out)
{
    enum {
        ROWS = 21000
    };
    pt_table *table = new_table((pt_table_style){.format = PT_TABLE_ALIGNED}, 1);
    pt_buffer rows = {0};
    for (size_t i = 1; i <= ROWS; i++) {
        pt_cell cell = pt_cell_count(i);
        pt_table_row(table, &cell, &rows);
        if (i % batch == 0) {
            pt_table_put(table, pt_buffer_text(&rows), out);
            rows.size = 0;
        }
    }
    EXPECT(pt_text_starts(pt_buffer_text(out), "name\n   1\n   2\n"));
    pt_table_end(table, out);
    EXPECT(pt_text_ends(pt_buffer_text(out), "\n20999\n21000\n"));
    pt_buffer_free(&rows);
    pt_table_free(table);
}

static void pages(void)
{
    pt_buffer singly = {0};
    pt_buffer batched = {0};
    lay_out_in_batches(1, &singly);
    lay_out_in_batches(7000, &batched);
    EXPECT(pt_text_equal(pt_buffer_text(&singly), pt_buffer_text(&batched)));
    pt_buffer_free(&singly);
    pt_buffer_free(&batched);
}

static void printing(void)
{
    int ends[2];
    char text[64];
    pt_sink *sink = NULL;
    REQUIRE(pipe(ends) == 0);
    snprintf(text, sizeof text, "/dev/fd/%d", ends[1]);
    REQUIRE(pt_sink_open(text, &sink, NULL) == PT_OK);
    pt_table *table = new_table(pt_table_style_for(sink), 2);
    pt_cell row[] = {pt_cell_string("e4"), pt_cell_count(3)};
    EXPECT_INT(pt_table_print(table, row, sink, NULL), PT_OK);
    EXPECT_INT(pt_table_print_rows(table, PT_TEXT("d4\t2\n"), sink, NULL), PT_OK);
    EXPECT_INT(pt_table_print_end(table, sink, NULL), PT_OK);
    EXPECT_INT(pt_sink_commit(sink, NULL), PT_OK);
    close(ends[1]);
    pt_text got = {text, 0};
    EXPECT_INT(pt_file_read(ends[0], text, sizeof text, &got.size), 0);
    EXPECT_TEXT(got, "name\tall_games\ne4\t3\nd4\t2\n");
    close(ends[0]);
    pt_table_free(table);
}

static void json_writer(void)
{
    pt_buffer out = {0};
    pt_json json = {.out = &out};
    pt_json_begin_object(&json, NULL);
    pt_json_begin_array(&json, "a");
    pt_json_add(&json, NULL, pt_cell_integer(1));
    pt_json_begin_object(&json, NULL);
    pt_json_end_object(&json);
    pt_json_add(&json, NULL, pt_cell_missing());
    pt_json_end_array(&json);
    pt_json_key(&json, PT_TEXT("\""));
    pt_json_add(&json, NULL, pt_cell_string("x"));
    pt_json_end_object(&json);
    pt_json_end_line(&json);
    pt_json_add(&json, NULL, pt_cell_boolean(false));
    EXPECT_TEXT(pt_buffer_text(&out), "{\"a\":[1,{},null],\"\\\"\":\"x\"}\nfalse");
    pt_buffer_free(&out);
}

int main(void)
{
    tap_run("columns line up by their width on a terminal, numbers to the right", aligned);
    tap_run("TSV, CSV and JSON spell every kind of cell", streaming);
    tap_run("Markdown marks the columns of numbers", markdown);
    tap_run("text stays text in every format", awkward_text);
    tap_run("CSV guards formulas, but not numbers, and not when raw", formulas);
    tap_run("decimals are rounded, and what is not finite is missing", numbers);
    tap_run("a table with no rows is its header", no_rows);
    tap_run("a long table comes out in pages, the same for any batches", pages);
    tap_run("a table printed to a pipe is TSV", printing);
    tap_run("the JSON writer puts commas between values at any depth", json_writer);
    return tap_finish();
}
