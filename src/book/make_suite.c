/* partie-book make and suite: the two commands that read the openings of games. */
#include "book/make.h"
#include "book/opening_suite.h"
#include "commands.h"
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

static const cli_option suite_options[] = {
    {"max-plies", 0, "N", CLI_UNSIGNED(command, openings.plies, 0, UINT64_MAX),
     "end the openings after N half-moves (default: 8)"},
    {"min-games", 0, "N", CLI_UNSIGNED(command, openings.min_games, 0, UINT64_MAX),
     "leave out openings that occur in fewer than N games"},
    {"limit", 0, "N", CLI_UNSIGNED(command, limit, 0, UINT64_MAX), "print at most N openings"},
    {"seed", 0, "N", CLI_UNSIGNED(command, openings.seed, 0, UINT64_MAX),
     "shuffle the openings; the same N gives the same order"},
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

static void write_openings(command *self)
{
    pt_game game = {0};
    pt_walk walk = {0};
    pt_buffer out = {0};
    for (uint64_t count = 0; count < self->limit && cli_ok(&self->run); count++) {
        pt_status status = pt_suite_next(self->suite, &game, &self->run.error);
        if (status == PT_END && count == 0)
            cli_note("the suite is empty: no opening meets the conditions");
        if (status == PT_END || !cli_check(&self->run, status))
            break;
        if (self->format == AS_PGN)
            pt_pgn_write(&out, &game, NULL, &walk);
        else if (self->format == AS_UCI)
            pt_uci_line_write(&out, &game);
        else
            pt_fen_lines_write(&out, &game, game.plies, game.plies, self->format == AS_EPD);
        cli_write_buffer(&self->run, &out);
    }
    pt_buffer_free(&out);
    pt_walk_free(&walk);
    pt_game_free(&game);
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
    cli_start(run, files);

    if (cli_ok(run))
        run->status = pt_suite_new(&self.openings, (size_t)run->memory, &self.suite, &run->error);
    if (read_games(&self, files))
        write_openings(&self);
    pt_suite_free(self.suite);
    cli_selection_free(&self.selection);
    return cli_finish(run, CLI_DONE);
}
