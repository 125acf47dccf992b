/* partie-convert: write games in another format, or remove parts of them. */
#include "common/game_output.h"

#include "game/edit.h"
#include "game/merge_games.h"
#include "select/pending_comments.h"

typedef struct settings {
    unsigned strip;
    uint64_t max_plies;
    uint64_t from_ply;
    bool flatten;
    bool one_tree;
    cli_strings comment_fields;
    pt_openings openings;
    cli_game_output output;

    pt_columns comments;
    pt_merged_games *merged;
} settings;

typedef struct worker {
    pt_game line;
    pt_evaluator evaluator;
    pt_pending_comments comments;
} worker;

/* The values of --strip: first in the order of the PT_STRIP_ bits, then in that of the PT_OMIT_
 * bits. */
static const char *const strippable[] = {"comments", "variations", "nags",   "clocks", "tags",
                                         "numbers",  "checks",     "result", NULL};

enum {
    FIRST_OMISSION = 5
};

static const cli_option options[] = {
    {"strip", 0, "WHAT", CLI_CHOICES(settings, strip, strippable),
     "remove these parts of each game"},
    {"max-plies", 0, "N", CLI_UNSIGNED(settings, max_plies, 0, UINT64_MAX),
     "keep only the first N plies (moves by one player)"},
    {"from-ply", 0, "N", CLI_UNSIGNED(settings, from_ply, 0, UINT64_MAX),
     "start each game at the position after N plies"},
    {"comment", 0, "FIELDS", CLI_STRINGS(settings, comment_fields),
     "add these fields as a comment on each move"},
    {"comment-lines", 0, NULL, CLI_FLAG(settings, output.layout.comment_lines),
     "put each comment on lines of its own"},
    {"tag-order", 0, "NAMES", CLI_STRING(settings, output.layout.first_tags),
     "write these tags first, in this order"},
    {"flatten", 0, NULL, CLI_FLAG(settings, flatten), "write each variation as a separate game"},
    {"one-tree", 0, NULL, CLI_FLAG(settings, one_tree),
     "merge the games into one game with variations"},
    {0},
};

/* Applies --max-plies and then --from-ply, so that both count from the original start. */
static void trim(const settings *chosen, pt_game *game)
{
    if (game->unplayable)
        return;
    if (chosen->max_plies < PT_MAX_PLIES)
        pt_game_truncate(game, (size_t)chosen->max_plies);
    if (chosen->from_ply)
        pt_game_start_at(game, (size_t)PT_MIN(chosen->from_ply, PT_MAX_PLIES));
}

static pt_status add_to_tree(const settings *chosen, const pt_job *job, const pt_game *game)
{
    pt_status status = pt_merged_games_add(chosen->merged, game);
    if (status == PT_OK && pt_merged_games_memory(chosen->merged) > chosen->output.run->memory)
        return pt_fail(job->error, PT_ERR_LIMIT,
                       "the tree is larger than --memory allows; --max-plies makes it smaller");
    return status;
}

static void add_comments(const settings *chosen, worker *own, pt_game *game)
{
    bool at_end = !chosen->comments.per_ply && chosen->output.skips_start;
    cli_range plies = at_end ? (cli_range){game->plies, game->plies}
                             : cli_game_output_plies(&chosen->output, game);
    pt_pending_comments_add_values(&own->comments, game, &chosen->comments, &own->evaluator,
                                   (size_t)plies.first, (size_t)plies.last);
    pt_pending_comments_apply(&own->comments, game);
}

static pt_status write_game(const settings *chosen, pt_job *job, pt_game *game)
{
    worker *own = job->worker;
    if (chosen->comments.count || chosen->output.columns.count)
        pt_evaluator_start(&own->evaluator, game, NULL);
    if (chosen->comments.count && !game->unplayable) {
        add_comments(chosen, own, game);
        pt_status status =
            game->failed ? PT_ERR_MEMORY : pt_evaluator_status(&own->evaluator, job->error);
        if (status != PT_OK)
            return status;
    }
    return cli_game_output_format(&chosen->output, job, game, &own->evaluator);
}

typedef struct line_job {
    const settings *chosen;
    pt_job *job;
} line_job;

static pt_status convert_line(void *context, pt_game *line)
{
    const line_job *work = context;
    trim(work->chosen, line);
    if (line->failed)
        return PT_ERR_MEMORY;
    if (work->chosen->merged)
        return add_to_tree(work->chosen, work->job, line);
    return write_game(work->chosen, work->job, line);
}

static pt_status convert_game(void *context, pt_job *job)
{
    line_job work = {context, job};
    if (!pt_columns_read_ahead(&work.chosen->output.columns, job->reader) ||
        !pt_columns_read_ahead(&work.chosen->comments, job->reader))
        return PT_OK;
    if (work.chosen->strip)
        pt_game_strip(job->game, work.chosen->strip);
    if (!work.chosen->flatten)
        return convert_line(&work, job->game);
    if (work.chosen->max_plies < PT_MAX_PLIES)
        pt_game_truncate(job->game, (size_t)work.chosen->max_plies);
    return pt_game_flatten(job->game, &((worker *)job->worker)->line, convert_line, &work);
}

static pt_status put_game(void *context, pt_text formatted, pt_error *error)
{
    return cli_game_output_put(&((settings *)context)->output, formatted, error);
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    (void)context;
    (void)error;
    worker *own = state;
    pt_game_free(&own->line);
    pt_evaluator_free(&own->evaluator);
    pt_pending_comments_free(&own->comments);
    return PT_OK;
}

static void write_trees(settings *chosen, cli_run *run)
{
    worker own = {0};
    pt_walk walk = {0};
    pt_buffer out = {0};
    pt_job job = {
        .game = &own.line, .out = &out, .walk = &walk, .worker = &own, .error = &run->error};
    for (size_t i = 0; cli_ok(run) && i < pt_merged_games_count(chosen->merged); i++) {
        out.size = 0;
        pt_status status = pt_merged_games_get(chosen->merged, i, job.game);
        if (status == PT_ERR_LIMIT)
            pt_error_set(&run->error, "the variations of the tree would be nested too deeply");
        if (status == PT_OK)
            status = write_game(chosen, &job, job.game);
        if (status == PT_ERR_MEMORY || out.failed)
            status = pt_fail_memory(&run->error);
        if (cli_check(run, status))
            cli_check(run, put_game(chosen, pt_buffer_text(&out), &run->error));
    }
    pt_buffer_free(&out);
    pt_walk_free(&walk);
    end_worker(NULL, &own, NULL);
}

static pt_needs needs_of(const settings *chosen)
{
    pt_needs needs = cli_game_output_needs(&chosen->output);
    if (chosen->from_ply || chosen->max_plies < PT_MAX_PLIES || (chosen->strip & PT_STRIP_TAGS))
        needs |= PT_NEEDS_MOVES;
    if (chosen->flatten)
        needs |= PT_NEEDS_VARIATIONS;
    /* Variations that are stripped are not read, so an error in one does not lose the game. */
    if (chosen->strip & PT_STRIP_VARIATIONS)
        needs &= PT_NEEDS_COMMENTS;
    return needs;
}

static void resolve_options(settings *chosen)
{
    cli_game_output *output = &chosen->output;
    cli_game_output_compile(output, &chosen->openings);
    cli_columns_compile(&chosen->comments, "--comment", chosen->comment_fields, 0,
                        &chosen->openings);
    if (chosen->flatten && chosen->one_tree)
        cli_usage_error("--flatten and --one-tree cannot be used together");
    if (chosen->one_tree && !cli_game_output_has_annotations(output))
        cli_usage_error("--one-tree needs a format that has variations");
    if (chosen->comments.count && !cli_game_output_has_annotations(output))
        cli_usage_error("--comment needs a format that has comments");
    if (cli_given("ply") && !cli_game_output_is_per_ply(output) && !chosen->comments.count)
        cli_usage_error("--ply needs --to fen, epd or worksheet, --comment, or a field of a ply");
    output->layout.no_roster = chosen->strip & PT_STRIP_TAGS;
    output->layout.omit = chosen->strip >> FIRST_OMISSION;
}

static void warn_unused(const settings *chosen)
{
    const cli_game_output *output = &chosen->output;
    bool is_pgn = cli_game_output_is_pgn(output);
    pt_needs shown = cli_game_output_needs(output);
    bool has_annotations = pt_needs_all(shown, PT_NEEDS_COMMENTS);
    bool reads_variations = pt_needs_all(shown, PT_NEEDS_VARIATIONS) || chosen->flatten;
    bool has_tags = has_annotations || output->columns.count || cli_game_output_is_epd(output);
    unsigned strip = chosen->strip;
    unsigned omit = output->layout.omit;
    const char *pgn = "--to pgn or coordinate";
    const char *annotations = "output that has comments";
    cli_warn_unused((const cli_option_use[]){
        {"comment-lines", is_pgn, pgn},
        {"tag-order", is_pgn, pgn},
        {"strip comments", has_annotations || !(strip & PT_STRIP_COMMENTS), annotations},
        {"strip nags", has_annotations || !(strip & PT_STRIP_NAGS), annotations},
        {"strip clocks", has_annotations || !(strip & PT_STRIP_CLOCKS), annotations},
        {"strip variations", reads_variations || !(strip & PT_STRIP_VARIATIONS),
         "output that has variations"},
        {"strip tags", has_tags || !(strip & PT_STRIP_TAGS), "output that has tags"},
        {"strip numbers", is_pgn || !(omit & PT_OMIT_NUMBERS), pgn},
        {"strip checks", is_pgn || !(omit & PT_OMIT_CHECKS), pgn},
        {"strip result", is_pgn || !(omit & PT_OMIT_RESULT), pgn},
        {"flatten", !(strip & PT_STRIP_VARIATIONS), "the variations that --strip leaves out"},
        {"memory", output->unique || chosen->one_tree, "--unique or --one-tree"},
        {0},
    });
    cli_warn_unused_openings(chosen->openings.is_used);
}

int main(int argc, char **argv)
{
    settings chosen = {.max_plies = PT_MAX_PLIES, .output = cli_game_output_defaults()};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"Format", cli_format_options, &chosen.output},
        {NULL, cli_position_options, &chosen.output},
        {NULL, cli_table_options, &run},
        {NULL, cli_field_options, &chosen.openings},
        {"Changes", options, &chosen},
        CLI_RUN_GROUPS(&run),
        {NULL, cli_memory_options, &run},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-convert",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Write games in another format, or remove parts of them.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    chosen.openings.encoding = run.pipeline.inputs.encoding;
    resolve_options(&chosen);
    run.rewrites_input = cli_game_output_is_pgn(&chosen.output) && !chosen.one_tree;
    cli_start(&run, files);
    warn_unused(&chosen);
    cli_game_output_start(&chosen.output, &run);
    if (chosen.one_tree && cli_ok(&run)) {
        chosen.merged = pt_merged_games_new();
        cli_check(&run, chosen.merged ? PT_OK : pt_fail_memory(&run.error));
    }

    const pt_step step = {
        .context = &chosen,
        .needs = needs_of(&chosen),
        .is_serial = chosen.one_tree,
        .takes_unplayable = !chosen.one_tree && cli_game_output_takes_unplayable(&chosen.output),
        .game = convert_game,
        .collect = cli_game_output_is_direct(&chosen.output) ? NULL : put_game,
        .worker_size = sizeof(worker),
        .end_worker = end_worker,
    };
    if (cli_process_games(&run, files, &step) && chosen.merged)
        write_trees(&chosen, &run);
    cli_game_output_end(&chosen.output);
    pt_merged_games_free(chosen.merged);
    pt_columns_free(&chosen.comments);
    pt_openings_free(&chosen.openings);
    return cli_finish(&run, CLI_DONE);
}
