/* partie-book make and suite: the two commands that read the openings of games. */
#include "analyse/eval_range.h"
#include "book/make.h"
#include "book/opening_suite.h"
#include "commands.h"
#include "common/engines.h"
#include "common/progress.h"
#include "common/selection.h"
#include "format/lines/epd_uci.h"
#include "format/pgn/write.h"
#include "notation/language.h"

typedef enum suite_format {
    AS_EPD,
    AS_FEN,
    AS_PGN,
    AS_UCI
} suite_format;

static const char *const suite_formats[] = {"epd", "fen", "pgn", "uci", NULL};
static const char *const weightings[] = {"score", "games", "uniform", NULL};

typedef struct command {
    cli_run run;
    cli_selection selection;

    /* These are for make. */
    pt_book_options book;
    pt_move_counts *counts;

    /* These are for suite. */
    pt_suite_options openings;
    uint64_t limit;
    suite_format format;
    pt_suite *suite;
    pt_eval_range eval_range;
    cli_engines engines;
} command;

static pt_status set_only(void *self, const char *argument, pt_error *error)
{
    bool *without = ((command *)self)->book.without_color;
    unsigned color = 0;
    pt_status status = cli_choice_parse(pt_text_of(argument), pt_color_words, &color, error);
    without[PT_WHITE] = color != PT_WHITE;
    without[PT_BLACK] = color != PT_BLACK;
    return status;
}

static const cli_option make_options[] = {
    {"max-plies", 0, "N", CLI_UNSIGNED(command, book.max_plies, 0, UINT64_MAX),
     "use the first N half-moves of each game (default: all)"},
    {"min-games", 0, "N", CLI_UNSIGNED(command, book.min_games, 0, UINT64_MAX),
     "leave out moves that were played fewer than N times"},
    {"min-share", 0, "SHARE", CLI_FRACTION(command, book.min_share),
     "leave out moves played in less than SHARE of a position's games, such as 5%"},
    {"min-score", 0, "SCORE", CLI_FRACTION(command, book.min_score),
     "leave out moves that scored less than SCORE, such as 45%"},
    {"only", 0, "COLOR", CLI_CALLBACK_WITH(set_only, pt_color_words), "use the moves of one side"},
    {"weight", 0, "BY", CLI_CHOICE(command, book.weighting, weightings),
     "how to compute the weight of a move (default: score)"},
    {"side-lines", 0, NULL, CLI_FLAG(command, book.side_lines), "use the moves of variations too"},
    {0},
};

static pt_status set_eval_range(void *self, const char *argument, pt_error *error)
{
    return pt_eval_range_parse(pt_text_of(argument), &((command *)self)->eval_range, error);
}

static const cli_option suite_options[] = {
    {"max-plies", 0, "N", CLI_UNSIGNED(command, openings.plies, 0, UINT64_MAX),
     "end the openings after N half-moves (default: 8)"},
    {"min-games", 0, "N", CLI_UNSIGNED(command, openings.min_games, 0, UINT64_MAX),
     "leave out openings that occur in fewer than N games"},
    {"limit", 0, "N", CLI_UNSIGNED(command, limit, 0, UINT64_MAX), "print at most N openings"},
    {"seed", 0, "N", CLI_UNSIGNED(command, openings.seed, 0, UINT64_MAX),
     "shuffle the openings; the same N gives the same order"},
    {"eval", 0, "RANGE", CLI_CALLBACK(set_eval_range),
     "keep the openings that an engine evaluates in this range of pawns, such as -0.3..0.6"},
    {"to", 0, "FORMAT", CLI_CHOICE(command, format, suite_formats), "the format (default: epd)"},
    {0},
};

/* Parses the command line with the command's own OPTIONS and the common ones. Returns the files. */
static cli_strings parse(command *self, cli_tool tool, const cli_option *options, int argc,
                         char **argv)
{
    self->run = cli_run_defaults();
    self->selection = cli_selection_defaults();
    tool.groups = (const cli_group[]){
        {"Options", options, self},
        CLI_SELECTION_GROUPS(&self->selection),
        CLI_RUN_GROUPS(&self->run),
        {NULL, cli_memory_options, &self->run},
        {"Engine, for --eval", options == suite_options ? cli_engine_options : NULL,
         &self->engines},
        {0},
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    cli_resolve_options(&self->run);
    cli_selection_compile(&self->selection, &self->run);
    return files;
}

/* Tells the reader how many more plies to read, so that it skips the rest of the game. */
static size_t rest_of_opening(void *context, const pt_position *pos, size_t ply)
{
    (void)pos;
    const command *self = context;
    size_t end = (size_t)(self->suite ? self->openings.plies : self->book.max_plies);
    return end - PT_MIN(ply, end);
}

/* Runs on the worker threads, and writes what the game contributes to job->out. */
static pt_status extract(void *context, pt_job *job)
{
    const command *self = context;
    if (!pt_selection_is_empty(self->selection.compiled)) {
        if (!pt_evaluator_start(job->worker, job->game, job->reader))
            return PT_ERR_MEMORY;
        bool selected = pt_selection_matches(self->selection.compiled, job->worker);
        pt_status status = pt_evaluator_status(job->worker, job->error);
        if (status != PT_OK || !selected)
            return status;
    }
    if (self->book.side_lines ? !pt_reader_need(job->reader, PT_NEEDS_VARIATIONS)
                              : !pt_reader_need_while(job->reader, rest_of_opening, context))
        return PT_OK;
    if (self->suite)
        pt_suite_extract_opening(&self->openings, job->game, job->out);
    else
        pt_book_extract_moves(&self->book, job->game, job->walk, job->out);
    return PT_OK;
}

static pt_status collect(void *context, pt_text extracted, pt_error *error)
{
    const command *self = context;
    return self->suite ? pt_suite_add(self->suite, extracted, error)
                       : pt_move_counts_add(self->counts, extracted, error);
}

/* Returns whether all of FILES was read. */
static bool read_games(command *self, cli_strings files)
{
    const pt_step step = {
        .context = self,
        .game = extract,
        .collect = collect,
        .worker_size = sizeof(pt_evaluator),
        .end_worker = cli_free_evaluator,
    };
    return cli_process_games(&self->run, files, &step) && cli_is_complete(&self->run);
}

int book_make(int argc, char **argv)
{
    const cli_tool tool = {
        .name = "partie-book make",
        .usage = "-o BOOK [OPTION...] [FILE...]",
        .summary = "Make a Polyglot book from the games in files or in a database.",
    };
    command self = {.book.max_plies = PT_MAX_PLIES};
    cli_run *run = &self.run;
    cli_strings files = parse(&self, tool, make_options, argc, argv);
    if (!run->output)
        cli_usage_error("name the book with -o BOOK");
    book_start_output(run, files);

    uint64_t entries = 0;
    if (cli_ok(run))
        run->status =
            pt_book_counts_new(&self.book, (size_t)run->memory, &self.counts, &run->error);
    if (read_games(&self, files) &&
        cli_check(run, pt_book_write(&self.book, self.counts, run->sink, &entries, &run->error)) &&
        entries == 0)
        cli_note("the book is empty: no move meets the conditions");
    pt_move_counts_free(self.counts);
    cli_selection_free(&self.selection);
    return cli_finish(run, CLI_DONE);
}

/* Fills GAMES with up to WANTED of the next openings, and IS_KEPT with whether --eval keeps each.
 * Returns their number, which is 0 at the end or after a failure. */
static size_t next_openings(command *self, pt_game *games, size_t wanted, bool *is_kept)
{
    cli_run *run = &self->run;
    size_t count = 0;
    pt_status status = PT_OK;
    while (count < wanted &&
           (status = pt_suite_next(self->suite, &games[count], &run->error)) == PT_OK)
        is_kept[count++] = true;
    if (status == PT_END)
        status = PT_OK;
    if (status == PT_OK && self->engines.pool)
        status = pt_eval_range_test(self->eval_range, games, count, self->engines.pool, is_kept,
                                    &run->error);
    return cli_check(run, status) ? count : 0;
}

static void write_opening(const command *self, const pt_game *game, pt_walk *walk, pt_buffer *out)
{
    if (self->format == AS_PGN)
        pt_pgn_write(out, game, NULL, walk);
    else if (self->format == AS_UCI)
        pt_uci_line_write(out, game);
    else
        pt_fen_lines_write(out, game, game->plies, game->plies, self->format == AS_EPD);
}

/* The openings are taken in groups, so that several engines can evaluate them at the same time. */
static void write_openings(command *self)
{
    enum {
        GROUP_SIZE = 256
    };
    pt_game games[GROUP_SIZE] = {0};
    bool is_kept[GROUP_SIZE];
    pt_walk walk = {0};
    pt_buffer out = {0};
    uint64_t written = 0;
    for (size_t count = 1; count && written < self->limit && cli_ok(&self->run);) {
        uint64_t wanted = PT_MAX(self->limit - written, self->engines.options.engines);
        count = next_openings(self, games, (size_t)PT_MIN(wanted, GROUP_SIZE), is_kept);
        for (size_t i = 0; i < count && written < self->limit; i++) {
            if (is_kept[i])
                write_opening(self, &games[i], &walk, &out);
            written += is_kept[i];
        }
        cli_write_buffer(&self->run, &out);
    }
    if (!written && self->limit && cli_ok(&self->run))
        cli_note("the suite is empty: no opening meets the conditions");
    pt_buffer_free(&out);
    pt_walk_free(&walk);
    for (size_t i = 0; i < GROUP_SIZE; i++)
        pt_game_free(&games[i]);
}

static void write_balanced_openings(command *self)
{
    cli_progress_count_positions(0);
    cli_progress_start(cli_progress_mode_for(self->run.progress, self->run.quiet), 0);
    cli_progress_update(0, self->run.totals.games);
    write_openings(self);
    cli_progress_finish();
}

int book_suite(int argc, char **argv)
{
    const cli_tool tool = {
        .name = "partie-book suite",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Print the different openings of games, as start positions for engine matches.",
    };
    command self = {.openings.plies = 8, .limit = UINT64_MAX};
    cli_run *run = &self.run;
    cli_strings files = parse(&self, tool, suite_options, argc, argv);
    self.openings.shuffled = cli_given("seed");
    bool is_balanced = cli_given("eval");
    for (const cli_option *row = cli_engine_options; row->name; row++)
        cli_warn_unused((const cli_option_use[]){{row->name, is_balanced, "--eval"}, {0}});
    cli_start(run, files);
    if (is_balanced)
        cli_engines_start(&self.engines, run);

    if (cli_ok(run))
        run->status = pt_suite_new(&self.openings, (size_t)run->memory, &self.suite, &run->error);
    if (read_games(&self, files))
        (is_balanced ? write_balanced_openings : write_openings)(&self);
    cli_engines_stop(&self.engines);
    pt_suite_free(self.suite);
    cli_selection_free(&self.selection);
    return cli_finish(run, CLI_DONE);
}
