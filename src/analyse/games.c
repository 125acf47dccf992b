/* partie-analyse: the work on each game. */
#include "analyse.h"

#include "analyse/annotate.h"
#include "analyse/epd_analysis.h"
#include "analyse/puzzle_write.h"
#include "format/lines/epd_uci.h"
#include "format/pgn/copy.h"
#include "format/pgn/write.h"
#include "game/setup_tags.h"

typedef struct worker {
    pt_evaluator evaluator;
    pt_position_tree tree;
    uint64_t positions; /* for analyse_count_positions */
} worker;

/* A worker's output for a game is the text to write, and then this struct. */
typedef struct outcome {
    analyse_format format;
    analyse_counts counts;
    pt_error message; /* or empty */
} outcome;

typedef struct task {
    const analysis *settings;
    pt_job *job;
    pt_position_tree *tree;
    outcome outcome;
} task;

static bool has_unknown_variant(const pt_game *game)
{
    const pt_tag *tag = pt_game_setup_tag(game, "Variant");
    pt_variant variant = PT_CHESS;
    return tag && !pt_variant_parse(tag->value, &variant);
}

static analyse_format format_for(const analysis *self, const pt_job *job)
{
    if (self->format != AS_INPUT)
        return self->format;
    bool is_position = job->reader->batch->format->is_line_list && !job->game->plies &&
                       !pt_game_tag(job->game, PT_COLUMNS_TAG).size;
    return is_position ? AS_EPD : AS_PGN;
}

/* Reads the game, and marks the positions to search in the worker's tree. Returns PT_END if the
 * game is broken or not selected, and PT_ERR_ENGINE if the engine cannot analyse it. The moves of
 * an unknown variant are not read, since the game would then count as broken. */
static pt_status prepare_game(const analysis *self, pt_job *job)
{
    const pt_selection *selection = self->selection.compiled;
    worker *own = job->worker;
    const pt_game *game = job->game;
    pt_evaluator_start(&own->evaluator, game, job->reader);
    bool is_selected = pt_selection_matches(selection, &own->evaluator);
    pt_status status = pt_evaluator_status(&own->evaluator, job->error);
    own->tree.count = 0;
    if (status != PT_OK || !is_selected)
        return status == PT_OK ? PT_END : status;
    if (has_unknown_variant(game))
        return pt_fail(job->error, PT_ERR_ENGINE, "the engine cannot analyse %.*s",
                       PT_TEXT_ARG(pt_excerpt(pt_game_setup_tag(game, "Variant")->value)));
    if (!pt_reader_need(job->reader, PT_NEEDS_TREE) || game->unplayable)
        return PT_END;
    if (!pt_position_tree_build(&own->tree, game, self->in_variations) ||
        !pt_position_tree_choose(&own->tree, selection, &own->evaluator))
        return pt_fail_memory(job->error);
    pt_position_tree_want_chosen(&own->tree, format_for(self, job) != AS_EPD);
    return pt_engine_pool_accepts(self->engines.pool, &game->start, job->error);
}

static void set_message(task *work, const char *what, const char *why)
{
    const pt_game *game = work->job->game;
    pt_error_set(&work->outcome.message, "%s:%ju: game %ju %s: %s", game->file,
                 (uintmax_t)game->line, (uintmax_t)game->number, what, why);
}

static void write_positions(task *work)
{
    pt_text operations = pt_game_tag(work->job->game, PT_OPERATIONS_TAG);
    for (size_t i = 0; i < work->tree->count; i++) {
        const pt_position_node *node = &work->tree->nodes[i];
        if (!node->is_chosen)
            continue;
        pt_test_result result =
            pt_epd_analysis_write(work->job->out, node, i == 0 ? operations : PT_TEXT(""));
        work->outcome.counts.solved += result == PT_TEST_SOLVED;
        work->outcome.counts.tests += result == PT_TEST_SOLVED || result == PT_TEST_FAILED;
        if (result == PT_TEST_INVALID)
            set_message(work, "was not scored", "its bm or am is not a list of legal moves");
    }
}

static void write_puzzle(void *context, const pt_puzzle *puzzle)
{
    task *work = context;
    const analysis *self = work->settings;
    pt_job *job = work->job;
    work->outcome.counts.puzzles++;
    if (self->table)
        pt_puzzle_write_row(job->out, puzzle, job->game, self->table, &self->selection.openings);
    else
        pt_puzzle_write_pgn(job->out, puzzle, job->game, job->walk);
}

static pt_status search_and_write(task *work)
{
    const analysis *self = work->settings;
    pt_job *job = work->job;
    pt_status status =
        pt_position_tree_search(work->tree, 0, work->tree->count, (size_t)self->multipv, false,
                                self->engines.pool, job->error);
    if (status != PT_OK)
        return status;
    if (self->finds_puzzles)
        return pt_find_puzzles(work->tree, self->engines.pool, write_puzzle, work, job->error);
    if (work->outcome.format == AS_EPD) {
        write_positions(work);
        return PT_OK;
    }
    pt_annotate_game(job->game, work->tree);
    pt_game_set_tag(job->game, PT_TEXT("AnalysisEngine"), pt_buffer_text(&self->description));
    pt_pgn_write(job->out, job->game, NULL, job->walk);
    return job->game->failed ? pt_fail_memory(job->error) : PT_OK;
}

static void write_unchanged(task *work)
{
    pt_job *job = work->job;
    if (work->outcome.format == AS_EPD)
        write_positions(work);
    else
        pt_pgn_copy_or_write(job->out, job->reader, job->walk);
}

static pt_status analyse_game(void *context, pt_job *job)
{
    const analysis *self = context;
    pt_status status = prepare_game(self, job);
    if (status == PT_END)
        return PT_OK;
    task work = {self, job, &((worker *)job->worker)->tree,
                 .outcome = {.format = format_for(self, job), .counts.selected = 1}};
    if (status == PT_OK) {
        status = search_and_write(&work);
        work.outcome.counts.failed = status == PT_ERR_ENGINE;
    }
    if (status == PT_ERR_ENGINE) {
        set_message(&work, "was not analysed", job->error->message);
        if (!self->finds_puzzles)
            write_unchanged(&work);
        status = PT_OK;
    }
    pt_buffer_add(job->out, &work.outcome, sizeof work.outcome);
    return status;
}

static pt_status collect(void *context, pt_text output, pt_error *error)
{
    analysis *self = context;
    outcome done;
    output.size -= sizeof done;
    memcpy(&done, output.data + output.size, sizeof done);
    if (self->counts.selected && done.format != self->written_format)
        return pt_fail(
            error, PT_ERR_USAGE,
            "the input has both games and lines of positions; choose a format with --to");
    self->written_format = done.format;
    self->counts.selected += done.counts.selected;
    self->counts.failed += done.counts.failed;
    self->counts.tests += done.counts.tests;
    self->counts.solved += done.counts.solved;
    self->counts.puzzles += done.counts.puzzles;
    if (done.counts.failed)
        cli_error("%s", done.message.message);
    else if (done.message.message[0])
        cli_note("%s", done.message.message);
    return self->table ? pt_table_print_rows(self->table, output, self->run.sink, error)
                       : cli_write(&self->run, output, error);
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    worker *own = state;
    ((analysis *)context)->counts.positions += own->positions;
    pt_position_tree_free(&own->tree);
    return cli_free_evaluator(context, &own->evaluator, error);
}

void analyse_games(analysis *self, cli_strings files)
{
    /* This is less than any game, so that each is a batch, and all threads get work in a short
     * file. */
    self->run.pipeline.inputs.batch_size = 32;
    const pt_step step = {
        .context = self,
        .game = analyse_game,
        .collect = collect,
        .worker_size = sizeof(worker),
        .end_worker = end_worker,
    };
    cli_process_games(&self->run, files, &step);
}

static pt_status count_game(void *context, pt_job *job)
{
    worker *own = job->worker;
    if (prepare_game(context, job) == PT_OK)
        own->positions += pt_position_tree_count_searches(&own->tree);
    return PT_OK;
}

uint64_t analyse_count_positions(analysis *self, cli_strings files)
{
    pt_pipeline pipeline = {.inputs = self->run.pipeline.inputs,
                            .threads = (size_t)self->run.threads};
    pipeline.inputs.paths = files.items;
    pipeline.inputs.count = files.count;
    const pt_step step = {
        .context = self,
        .game = count_game,
        .worker_size = sizeof(worker),
        .end_worker = end_worker,
    };
    /* An error will be met again, and reported, when the games are analysed. */
    pt_error error;
    (void)pt_pipeline_run(&pipeline, &step, &(pt_totals){0}, &error);
    return self->counts.positions;
}
