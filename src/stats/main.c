/* partie-stats: count games, and report on them. */
#include "options.h"

#include "base/thread_pool.h"
#include "common/game_output.h"

enum {
    MAX_FILES_NAMED = 4,
    DEFAULT_MEAN_RATING = 2300 /* as in Ordo */
};

typedef struct job {
    stats_settings chosen;
    cli_selection selection;
    cli_run run;
    cli_strings files;
    pt_query_text query_text;
    pt_stats_query query;
    pt_group_sums *groups;
    pt_buffer order, subject;
} job;

static pt_text part_of(const job *self, pt_query_part part)
{
    return pt_buffer_text(&self->query_text.parts[part]);
}

static void check_options(job *self)
{
    stats_settings *chosen = &self->chosen;
    if (stats_grouping_option(chosen) && cli_given("report"))
        cli_usage_error("--%s and --report exclude each other", stats_grouping_option(chosen));
    if (chosen->save && self->run.output)
        cli_usage_error("--save writes the counts instead of a report, so it excludes -o");
    if (chosen->merge && cli_given("shard"))
        cli_usage_error("--shard divides games, and --merge reads none");
    self->run.rewrites_input = chosen->save && chosen->merge;
    if (chosen->save)
        self->run.output = chosen->save;
    cli_resolve_options(&self->run);
    stats_warn_unused(chosen);
    stats_describe(chosen, &self->selection, &self->query_text);
    stats_join(&self->order, chosen->order, ",");
    chosen->display.rows.order = pt_buffer_text(&self->order);
    chosen->display.memory = (size_t)PT_MIN(self->run.memory / PT_STATS_MEMORY_PARTS, SIZE_MAX);
    bool failed = self->order.failed;
    for (size_t i = 0; i < PT_QUERY_PARTS; i++)
        failed |= self->query_text.parts[i].failed;
    if (failed)
        cli_check(&self->run, pt_fail_memory(&self->run.error));
}

static void merge(job *self)
{
    cli_run *run = &self->run;
    for (size_t i = 0; i < PT_MAX(self->files.count, 1) && cli_ok(run); i++) {
        const char *path = self->files.count ? self->files.items[i] : "-";
        pt_source *source = NULL;
        if (cli_check(run, pt_source_open(path, NULL, &source, &run->error)))
            cli_check(run,
                      pt_saved_counts_read(source, &self->query_text, self->chosen.display.memory,
                                           &self->groups, &run->error));
        pt_source_close(source);
    }
}

/* Compiles one PART of the query, and returns the number of its expressions. A list that was GIVEN
 * is compiled even if it is empty, so that the user gets an error. */
static size_t compile_list(job *self, pt_query_part part, const char *option, cli_strings given)
{
    pt_columns *fields = &self->query.fields;
    const char *list = pt_buffer_string(&self->query_text.parts[part]);
    size_t before = fields->count;
    /* Saved runs have their values already, and their files of -f may be on another machine. */
    unsigned flags = self->chosen.merge ? PT_COLUMNS_NAMES_ONLY : 0;
    if (*list || given.count)
        cli_columns_compile(fields, option, (cli_strings){&list, 1}, flags,
                            &self->selection.openings);
    return fields->count - before;
}

static void compile_groups(job *self)
{
    static const char *const options[] = {"--mean", "--sum", "--least", "--greatest"};
    pt_aggregates *aggregates = &self->query.aggregates;
    compile_list(self, PT_QUERY_BY, "--by", self->chosen.by);
    for (unsigned kind = 0; kind < PT_AGGREGATE_KINDS; kind++)
        aggregates->counts[kind] = compile_list(self, PT_QUERY_AGGREGATES + kind, options[kind],
                                                self->chosen.aggregates[kind]);
    if (pt_aggregate_count(aggregates) > PT_MAX_AGGREGATES)
        cli_usage_error("--mean, --sum, --least and --greatest take at most %d fields together",
                        PT_MAX_AGGREGATES);
}

/* Compiles the query. Its text comes from the options or, with --merge, from the saved runs. Exits
 * if the other options do not fit it. */
static void compile_query(job *self)
{
    cli_selection *selection = &self->selection;
    pt_stats_query *query = &self->query;
    const pt_stats_report *report = pt_stats_report_named(part_of(self, PT_QUERY_REPORT));
    *query = (pt_stats_query){.report = report,
                              .has_player = pt_query_text_has_player(&self->query_text),
                              .lacks_sides = self->query_text.lacks_sides};
    stats_check_options(report);
    if (report->takes_min_plies && cli_given("for")) {
        query->min_plies = (size_t)selection->min_plies;
        selection->min_plies = 1;
    }
    if (!self->chosen.merge)
        cli_selection_compile(selection, &self->run);
    if (selection->compiled && !pt_selection_is_empty(selection->compiled))
        query->selection = selection->compiled;

    const char *fields = report->fields;
    if (report == &pt_groups_report)
        compile_groups(self);
    else if (fields)
        cli_columns_compile(&query->fields, "--by", (cli_strings){&fields, 1}, 0,
                            &selection->openings);
    if (!self->chosen.merge)
        cli_warn_unused_openings(selection->openings.is_used);
    pt_error error;
    if (pt_stats_check(query, &self->chosen.display, &error) != PT_OK)
        cli_usage_error("%s", error.message);
}

static void count(job *self)
{
    cli_run *run = &self->run;
    size_t memory = self->chosen.display.memory;
    self->groups = pt_stats_groups_new(&self->query, memory);
    if (!cli_check(run, self->groups ? PT_OK : pt_fail_memory(&run->error)))
        return;
    pt_counting counting = {&self->query, self->groups,
                            memory / (run->threads ? (size_t)run->threads : pt_cpu_count())};
    pt_step step = pt_counting_step(&counting);
    cli_process_games(run, self->files, &step);
}

/* The names of the files and the query, for the top of an HTML page. */
static pt_text subject_of(job *self)
{
    pt_buffer *out = &self->subject;
    size_t files = self->chosen.merge ? 0 : self->files.count;
    for (size_t i = 0; i < PT_MIN(files, MAX_FILES_NAMED); i++) {
        const char *slash = strrchr(self->files.items[i], '/');
        pt_buffer_printf(out, "%s%s", i ? ", " : "", slash ? slash + 1 : self->files.items[i]);
    }
    if (files > MAX_FILES_NAMED)
        pt_buffer_printf(out, " and %zu more", files - MAX_FILES_NAMED);
    for (pt_query_part part = PT_QUERY_BY; part <= PT_QUERY_SELECTION; part++)
        if (part_of(self, part).size)
            pt_buffer_printf(out, "%s%s%.*s", out->size ? " · " : "",
                             part == PT_QUERY_BY ? "by " : "", PT_TEXT_ARG(part_of(self, part)));
    if (out->failed)
        cli_check(&self->run, pt_fail_memory(&self->run.error));
    return pt_buffer_text(out);
}

static void write_output(job *self)
{
    cli_run *run = &self->run;
    if (self->chosen.save) {
        cli_check(run,
                  pt_saved_counts_write(&self->query_text, self->groups, run->sink, &run->error));
        return;
    }
    pt_stats_display *display = &self->chosen.display;
    const char *format = cli_given("to") ? stats_formats[self->chosen.format] : NULL;
    display->style = cli_table_style(run, format);
    display->as_html = format && strcmp(format, "html") == 0;
    cli_warn_unused_table_options(!display->as_html, display->style);
    display->color = cli_output_has_color(run);
    display->subject = subject_of(self);
    pt_error note = {""};
    if (cli_ok(run) &&
        cli_check(run, pt_stats_print(&self->query, display, self->groups, run->sink, &note,
                                      &run->error)) &&
        note.message[0] && cli_check(run, pt_sink_flush(run->sink, &run->error)))
        cli_note("%s", note.message);
}

int main(int argc, char **argv)
{
    /* It is static so that leak checkers can still reach its memory when a usage error exits. */
    static job self;
    self = (job){.chosen.display.tournament = pt_default_tournament_rules(),
                 .chosen.display.ratings.level = DEFAULT_MEAN_RATING,
                 .selection = cli_selection_defaults(),
                 .run = cli_run_defaults()};
    cli_run *run = &self.run;
    const cli_group groups[] = {{"Options", stats_options, &self.chosen},
                                {NULL, cli_table_options, run},
                                {NULL, cli_memory_options, run},
                                {"Crosstables", stats_crosstable_options, &self.chosen},
                                {"Matches", stats_match_options, &self.chosen},
                                {"Ratings", stats_rating_options, &self.chosen},
                                CLI_SELECTION_GROUPS(&self.selection),
                                CLI_RUN_GROUPS(run),
                                {0}};
    const cli_tool tool = {
        .name = "partie-stats",
        .usage = "[OPTION...] [FILE...]\n--merge [OPTION...] [SAVED...]",
        .summary = "Count games: a summary, the results by any fields, or a report.",
        .groups = groups,
        .epilogue = "Examples:\n"
                    "  partie stats --by year --player Tal games.pgn\n"
                    "  partie stats --report crosstable --to html -o table.html club.pgn\n"
                    "  partie stats --report match --sprt 0,5 test.pgn\n",
    };
    self.files = cli_parse(&tool, argc, argv);
    check_options(&self);
    if (self.chosen.merge)
        merge(&self);
    if (cli_ok(run))
        compile_query(&self);
    cli_start(run, self.files);
    if (cli_ok(run) && !self.chosen.merge)
        count(&self);
    /* If an input could not be read to its end, a report would look complete but be wrong. */
    if (cli_ok(run) && !run->totals.input_errors)
        write_output(&self);

    pt_group_sums_free(self.groups);
    pt_columns_free(&self.query.fields);
    pt_query_text_free(&self.query_text);
    pt_buffer_free(&self.order);
    pt_buffer_free(&self.subject);
    cli_selection_free(&self.selection);
    return cli_finish(run, CLI_DONE);
}
