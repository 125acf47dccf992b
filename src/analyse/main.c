/* partie-analyse: evaluate games with an engine, mark the mistakes, and find puzzles. */
#include <sys/stat.h>
#include <unistd.h>

#include "analyse.h"
#include "analyse/puzzle_write.h"
#include "common/progress.h"

static const char *const formats[] = {"pgn", "epd", "csv", NULL};

static const cli_option options[] = {
    {"multipv", 0, "N", CLI_UNSIGNED(analysis, multipv, 1, PT_MAX_MULTIPV),
     "show up to N better lines for a bad move (default: 1)"},
    {"variations", 0, NULL, CLI_FLAG(analysis, in_variations), "analyse the variations too"},
    {"puzzles", 0, NULL, CLI_FLAG(analysis, finds_puzzles),
     "write the positions where one move alone wins or saves the game"},
    {"to", 0, "FORMAT", CLI_CHOICE(analysis, format, formats), "the output format"},
    {0},
};

static void resolve_options(analysis *self)
{
    cli_resolve_options(&self->run);
    if (self->format == AS_CSV && !self->finds_puzzles)
        cli_usage_error("--to csv needs --puzzles; for a table of evaluations, pipe the games to "
                        "partie convert --fields");
    if (self->format == AS_EPD && self->finds_puzzles)
        cli_usage_error("--puzzles needs --to pgn or --to csv");
    if (self->format == AS_INPUT && self->finds_puzzles)
        self->format = AS_PGN;
    bool shows_lines = !self->finds_puzzles && self->format != AS_EPD;
    cli_warn_unused((const cli_option_use[]){
        {"multipv", shows_lines, "games as the output"},
        {"no-header", self->format == AS_CSV, "--to csv"},
        {"raw", self->format == AS_CSV, "--to csv"},
        {0},
    });
    self->multipv = shows_lines ? self->multipv : 1;

    /* A selection takes variations only with a condition on plies, so it gets one that all meet. */
    cli_selection *selection = &self->selection;
    selection->variations = self->in_variations;
    selection->plies.last =
        PT_MIN(selection->plies.last, PT_MAX_PLIES - (uint64_t)self->in_variations);
    cli_selection_compile(selection, &self->run);
    cli_warn_unused_openings(selection->openings.is_used || self->format == AS_CSV);
}

static void start_table(analysis *self)
{
    cli_run *run = &self->run;
    if (cli_ok(run) && cli_check(run, pt_openings_load(&self->selection.openings, &run->error)))
        cli_check(run, pt_table_new(cli_table_style(run, "csv"), pt_puzzle_columns,
                                    PT_PUZZLE_COLUMNS, &self->table, &run->error));
}

static bool start_engines(analysis *self)
{
    cli_run *run = &self->run;
    if (!cli_engines_start(&self->engines, run))
        return false;
    const pt_engine_info *engine = pt_engine_pool_info(self->engines.pool);
    if (!engine->has_multipv && (self->finds_puzzles || self->multipv > 1))
        return cli_check(run, pt_fail(&run->error, PT_ERR_USAGE,
                                      "%s needs an engine that has the option MultiPV",
                                      self->finds_puzzles ? "--puzzles" : "--multipv"));
    pt_buffer_printf(&self->description, "%s,", engine->name);
    pt_engine_add_limits(&self->description, &self->engines.options.engine, false);
    return cli_check(run, self->description.failed ? pt_fail_memory(&run->error) : PT_OK);
}

static bool can_be_read_twice(cli_strings files)
{
    struct stat info;
    for (size_t i = 0; i < files.count; i++)
        if (strcmp(files.items[i], "-") == 0 || stat(files.items[i], &info) != 0 ||
            !S_ISREG(info.st_mode))
            return false;
    return files.count > 0;
}

/* Bytes say little about the time that is left, so the bar counts positions. */
static void set_up_progress(analysis *self, cli_strings files)
{
    bool is_shown = self->run.progress || (!self->run.quiet && isatty(STDERR_FILENO));
    cli_progress_count_positions(
        is_shown && can_be_read_twice(files) ? analyse_count_positions(self, files) : 0);
}

static void report(const analysis *self)
{
    const analyse_counts *counts = &self->counts;
    if (counts->tests)
        cli_note("the engine solved %ju of %ju position%s", (uintmax_t)counts->solved,
                 (uintmax_t)counts->tests, pt_plural(counts->tests));
    if (self->finds_puzzles)
        cli_note("%ju puzzle%s in %ju game%s", (uintmax_t)counts->puzzles,
                 pt_plural(counts->puzzles), (uintmax_t)counts->selected,
                 pt_plural(counts->selected));
    else if (!counts->selected && self->run.totals.games > self->run.totals.left_out)
        cli_note("no game meets the conditions");
    if (counts->failed)
        cli_note("the engine failed on %ju game%s%s", (uintmax_t)counts->failed,
                 pt_plural(counts->failed), self->finds_puzzles ? "" : ", written unchanged");
}

int main(int argc, char **argv)
{
    analysis self = {.run = cli_run_defaults(),
                     .selection = cli_selection_defaults(),
                     .format = AS_INPUT,
                     .multipv = 1};
    cli_run *run = &self.run;
    const cli_group groups[] = {
        {"Options", options, &self},           {"Engine", cli_engine_options, &self.engines},
        CLI_SELECTION_GROUPS(&self.selection), CLI_RUN_GROUPS(run),
        {NULL, cli_table_options, run},        {0},
    };
    const cli_tool tool = {
        .name = "partie-analyse",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Evaluate games with a chess engine, mark the mistakes, or find puzzles. "
                   "It runs one engine for each of -j.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    resolve_options(&self);
    run->rewrites_input = !self.finds_puzzles && self.format != AS_EPD;
    cli_start(run, files);
    if (self.format == AS_CSV)
        start_table(&self);
    if (start_engines(&self)) {
        set_up_progress(&self, files);
        analyse_games(&self, files);
    }
    cli_engines_stop(&self.engines);
    if (self.table && cli_ok(run))
        cli_check(run, pt_table_print_end(self.table, run->sink, &run->error));
    run->omits_games = self.counts.selected + run->totals.left_out < run->totals.games;
    if (cli_is_complete(run))
        report(&self);
    pt_table_free(self.table);
    pt_buffer_free(&self.description);
    cli_selection_free(&self.selection);
    return cli_finish(run, self.counts.failed ? CLI_BROKEN : CLI_DONE);
}
