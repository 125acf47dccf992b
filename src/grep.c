/* partie-grep: prints the games that match a selection. */
#include "common/game_output.h"

#include "base/hash.h"
#include "format/pgn/copy.h"
#include "game/edit.h"
#include "select/pending_comments.h"

typedef struct settings {
    bool invert, count, list, mark, cut;
    uint64_t max_count;
    cli_range range;
    double sample;
    uint64_t seed;
    cli_selection selection;
    cli_game_output output;

    bool copies;           /* games are copied, and not formatted again */
    const char *only_file; /* the one input, if there is just one */
    uint64_t found;
    char kind; /* of what was found last */
} settings;

typedef struct worker {
    pt_evaluator evaluator;
    pt_pending_comments marks;
    pt_buffer comment;
    pt_game variation;
} worker;

/* The output of each matching game begins with one of these bytes, which collect() removes. A game
 * is thus counted even if it prints nothing, as with -c, but not if the pipeline finds it broken
 * and drops its output. */
enum {
    FOUND_GAME = 'G',
    FOUND_LINE = 'L'
};

static const cli_option options[] = {
    {"invert-match", 'v', NULL, CLI_FLAG(settings, invert), "print the games that do not match"},
    {"count", 'c', NULL, CLI_FLAG(settings, count), "print only the number of matching games"},
    {"files-with-matches", 'l', NULL, CLI_FLAG(settings, list),
     "print only the names of the files that have a match"},
    {"max-count", 'm', "N", CLI_UNSIGNED(settings, max_count, 0, UINT64_MAX), "stop after N games"},
    {"range", 0, "A..B", CLI_RANGE(settings, range, 1, UINT64_MAX),
     "search only games number A to B of each file"},
    {"sample", 0, "P", CLI_FRACTION(settings, sample),
     "keep a random part P of the games, such as 0.05 or 5%"},
    {"seed", 0, "N", CLI_UNSIGNED(settings, seed, 0, UINT64_MAX),
     "choose a different random sample"},
    {"mark", 0, NULL, CLI_FLAG(settings, mark), "put {match} and its arrows where a match begins"},
    {"cut", 0, NULL, CLI_FLAG(settings, cut), "start each game at its first match"},
    {0},
};

static bool is_in_range_and_sample(const settings *chosen, const pt_game *game)
{
    if (game->number < chosen->range.first || game->number > chosen->range.last)
        return false;
    if (chosen->sample >= 1)
        return true;
    pt_random random = {pt_hash_add(chosen->seed, game->ordinal)};
    return pt_random_fraction(&random) < chosen->sample;
}

typedef struct marking {
    const pt_selection *selection;
    const pt_job *job;
} marking;

/* A position can match for many plies, so only the first is marked. Each move that begins a
 * sequence or a motif is a match of its own. */
static pt_status mark_hit(void *context, pt_evaluator *evaluator, pt_hit hit)
{
    const marking *search = context;
    worker *own = search->job->worker;
    if (hit.continues_run && !pt_selection_finds_moves(search->selection))
        return PT_OK;
    pt_drawing drawing = {0};
    pt_selection_draw_hit(search->selection, evaluator, &drawing);
    own->comment.size = 0;
    pt_buffer_add_string(&own->comment, "match");
    pt_drawing_format(&own->comment, &drawing);
    pt_pending_comments_add(&own->marks, search->job->game, hit, pt_buffer_text(&own->comment));
    search->job->game->failed |= own->comment.failed;
    return PT_OK;
}

/* Where --cut makes a game start. If the match is in a variation, that variation becomes the
 * game. */
typedef struct cut {
    worker *own;
    pt_game *whole;
    pt_game *game; /* WHOLE, or one of its variations */
    size_t ply;
} cut;

static pt_status cut_at_hit(void *context, pt_evaluator *evaluator, pt_hit hit)
{
    cut *at = context;
    at->ply = hit.ply;
    at->game = at->whole;
    if (hit.annotation != PT_MAIN_LINE) {
        pt_game *line = &at->own->variation;
        pt_game_copy(line, pt_evaluator_line(evaluator));
        line->file = at->game->file;
        line->number = at->game->number;
        line->line = at->game->line;
        line->id = at->game->id;
        at->game = line;
    }
    return PT_END;
}

static pt_status rewrite(const settings *chosen, pt_job *job)
{
    const pt_selection *selection = chosen->selection.compiled;
    worker *own = job->worker;
    pt_needs needs = cli_game_output_needs(&chosen->output);
    if (chosen->mark || chosen->cut)
        needs |= pt_selection_needs(selection);
    if (!pt_reader_need(job->reader, needs) ||
        !pt_columns_read_ahead(&chosen->output.columns, job->reader) ||
        (job->game->unplayable && !cli_game_output_takes_unplayable(&chosen->output)))
        return PT_OK;
    cut start = {own, job->game, job->game, 0};
    if (chosen->mark)
        pt_selection_each_hit(selection, &own->evaluator, mark_hit, &(marking){selection, job});
    if (chosen->cut)
        pt_selection_each_hit(selection, &own->evaluator, cut_at_hit, &start);
    if (chosen->mark || chosen->cut) {
        pt_pending_comments_apply(&own->marks, job->game);
        if (chosen->mark && start.game != job->game) {
            /* The variation was copied before it had its marks. */
            pt_evaluator_restart(&own->evaluator, job->game);
            pt_selection_each_hit(selection, &own->evaluator, cut_at_hit, &start);
        }
        /* An exercise starts before the move that is to be found. */
        bool is_exercise = start.ply && pt_selection_finds_moves(selection);
        pt_game_start_at(start.game, start.ply - is_exercise);
        pt_evaluator_restart(&own->evaluator, start.game);
    }
    if (start.game->failed)
        return PT_ERR_MEMORY;
    return cli_game_output_format(&chosen->output, job, start.game, &own->evaluator);
}

static pt_status output_game(const settings *chosen, pt_job *job)
{
    bool is_line = chosen->copies && job->reader->batch->format->is_line_list &&
                   pt_game_text_suffices(job->reader);
    pt_buffer_add_char(job->out, is_line ? FOUND_LINE : FOUND_GAME);
    if (chosen->count || chosen->list)
        return PT_OK;
    if (!chosen->copies)
        return rewrite(chosen, job);
    if (is_line) {
        pt_buffer_add_text(job->out, pt_text_trim(job->game->original));
        pt_buffer_add_char(job->out, '\n');
    } else {
        pt_pgn_copy_or_write(job->out, job->reader, job->walk);
    }
    return PT_OK;
}

static pt_status search_game(void *context, pt_job *job)
{
    const settings *chosen = context;
    pt_evaluator *evaluator = &((worker *)job->worker)->evaluator;
    const pt_game *game = job->game;
    pt_evaluator_start(evaluator, game, job->reader);
    bool matches = is_in_range_and_sample(chosen, game) &&
                   pt_selection_matches(chosen->selection.compiled, evaluator);
    pt_status status = matches != chosen->invert ? output_game(chosen, job) : PT_OK;
    if (status == PT_OK)
        status = pt_evaluator_status(evaluator, job->error);
    /* We can stop after the end of --range only in a single plain file. In an archive, more members
     * may follow; their names differ from the operand. */
    bool is_last = game->number >= chosen->range.last && !chosen->invert && chosen->only_file &&
                   strcmp(game->file, chosen->only_file) == 0;
    return status == PT_OK && is_last ? PT_END : status;
}

static pt_status collect(void *context, pt_text output, pt_error *error)
{
    settings *chosen = context;
    if (chosen->found && chosen->kind != output.data[0])
        return pt_fail(error, PT_ERR_USAGE,
                       "games and lines of positions cannot be copied into one file; use --to");
    chosen->kind = output.data[0];
    chosen->found++;
    pt_status status = PT_OK;
    if (output.size > 1)
        status = cli_game_output_put(&chosen->output, pt_text_after(output, 1), error);
    return status == PT_OK && (chosen->list || chosen->found == chosen->max_count) ? PT_END
                                                                                   : status;
}

static pt_status end_worker(void *context, void *state, pt_error *error)
{
    (void)context;
    (void)error;
    worker *own = state;
    pt_evaluator_free(&own->evaluator);
    pt_pending_comments_free(&own->marks);
    pt_buffer_free(&own->comment);
    pt_game_free(&own->variation);
    return PT_OK;
}

static const char *name_of(const char *operand)
{
    return strcmp(operand, "-") == 0 ? "<stdin>" : operand;
}

static void search(settings *chosen, cli_run *run, cli_strings files)
{
    const pt_step step = {
        .context = chosen,
        .takes_unplayable = true,
        .game = search_game,
        .collect = collect,
        .worker_size = sizeof(worker),
        .end_worker = end_worker,
    };
    chosen->only_file = files.count == 1 ? name_of(files.items[0]) : NULL;
    if (chosen->max_count)
        cli_process_games(run, files, &step);
}

/* Each file is read only as far as its first match. */
static void list_files(settings *chosen, cli_run *run, cli_strings files, pt_buffer *line)
{
    for (size_t i = 0; i < files.count && cli_ok(run); i++) {
        uint64_t before = chosen->found;
        search(chosen, run, (cli_strings){files.items + i, 1});
        if (chosen->found > before)
            pt_buffer_printf(line, "%s\n", name_of(files.items[i]));
        cli_write_buffer(run, line);
    }
}

static void check_options(settings *chosen)
{
    static const char *const format_options[] = {"to",    "fields", "notation", "to-lang", "ascii",
                                                 "width", "unique", "opcodes",  "mark",    "cut"};
    const char *format_option = NULL;
    for (size_t i = PT_COUNT(format_options); i--;)
        format_option = cli_given(format_options[i]) ? format_options[i] : format_option;
    if (chosen->count && chosen->list)
        cli_usage_error("-c and -l exclude each other");
    if (format_option && (chosen->count || chosen->list))
        cli_usage_error("%s and --%s exclude each other", chosen->count ? "-c" : "-l",
                        format_option);
    if ((chosen->mark || chosen->cut) &&
        (chosen->invert || !pt_selection_is_per_ply(chosen->selection.compiled)))
        cli_usage_error("--%s needs a condition on positions or moves, and no -v",
                        chosen->mark ? "mark" : "cut");
    if (chosen->mark && !cli_game_output_has_annotations(&chosen->output))
        cli_usage_error("--mark needs a format that has comments");
    chosen->copies = !format_option && !chosen->count && !chosen->list;
    chosen->output.starts_at_match = chosen->cut;
    if (!chosen->invert && !chosen->cut)
        chosen->output.selection = chosen->selection.compiled;
}

static void warn_unused(const settings *chosen)
{
    cli_warn_unused((const cli_option_use[]){
        {"seed", cli_given("sample"), "--sample"},
        {"max-count", !chosen->list || !chosen->max_count, "a search without -l"},
        {"memory", chosen->output.unique, "--unique"},
        {0},
    });
    cli_warn_unused_openings(chosen->selection.openings.is_used);
}

int main(int argc, char **argv)
{
    settings chosen = {
        .max_count = UINT64_MAX,
        .range = {0, UINT64_MAX},
        .sample = 1,
        .selection = cli_selection_defaults(),
        .output = cli_game_output_defaults(),
    };
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        CLI_SELECTION_GROUPS(&chosen.selection),
        {"Search", options, &chosen},
        {"Format (default: the original bytes)", cli_format_options, &chosen.output},
        {NULL, cli_position_options, &chosen.output},
        {NULL, cli_table_options, &run},
        CLI_RUN_GROUPS(&run),
        {NULL, cli_memory_options, &run},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-grep",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Print the games that match all of the selection options.",
        .groups = groups,
        .epilogue =
            "Examples:\n"
            "  partie grep --player Tal --since 1960 --until 1961 big.pgn\n"
            "  partie grep --material 'KRB v KR' --either-color --for 10 -c big.pgn\n"
            "  partie grep -e 'promotion == \"N\" and check' --fields White,ply,san big.pgn\n",
    };
    const char *standard_input = "-";
    cli_strings files = cli_parse(&tool, argc, argv);
    if (!files.count)
        files = (cli_strings){&standard_input, 1};
    cli_resolve_options(&run);
    cli_selection_compile(&chosen.selection, &run);
    cli_game_output_compile(&chosen.output, &chosen.selection.openings);
    check_options(&chosen);
    chosen.selection.may_stop_early = chosen.list || cli_given("max-count") || cli_given("range");
    run.rewrites_input = !chosen.count && !chosen.list && cli_game_output_is_pgn(&chosen.output) &&
                         !cli_given("max-count") && !cli_given("range");
    cli_start(&run, files);
    warn_unused(&chosen);
    cli_game_output_start(&chosen.output, &run);

    pt_buffer line = {0};
    if (chosen.list)
        list_files(&chosen, &run, files, &line);
    else
        search(&chosen, &run, files);
    if (chosen.count) {
        pt_buffer_add_unsigned(&line, chosen.found);
        pt_buffer_add_char(&line, '\n');
        cli_write_buffer(&run, &line);
    }
    pt_buffer_free(&line);
    cli_game_output_end(&chosen.output);
    cli_selection_free(&chosen.selection);
    run.omits_games = chosen.found + run.totals.left_out < run.totals.games;
    return cli_finish(&run, chosen.found ? CLI_DONE : CLI_NO);
}
