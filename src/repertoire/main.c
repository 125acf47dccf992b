/* partie-repertoire: check an opening repertoire, and compare it with games. */
#include "commands.h"
#include "common/game_output.h"

const cli_option repertoire_side_options[] = {
    {"side", 0, "COLOR", CLI_CHOICE(repertoire_job, repertoire.side, pt_color_words),
     "the colour that you play in this repertoire"},
    {0},
};

const cli_option repertoire_table_options[] = {
    {"to", 0, "FORMAT", CLI_CHOICE(repertoire_job, format, pt_table_format_names),
     "the table's format"},
    {0},
};

static pt_status add_chapter(void *context, pt_job *chapter)
{
    repertoire_job *job = context;
    if (!pt_repertoire_add(&job->repertoire, chapter->game, chapter->walk))
        return pt_fail_memory(chapter->error);
    if (pt_repertoire_memory(&job->repertoire) > job->run.memory)
        return pt_fail(chapter->error, PT_ERR_LIMIT,
                       "%s: the repertoire is larger than --memory allows", chapter->game->file);
    return PT_OK;
}

bool repertoire_start(repertoire_job *job, cli_strings operands)
{
    cli_run *run = &job->run;
    pt_repertoire *repertoire = &job->repertoire;
    if (operands.count == 0)
        cli_usage_error("give a REPERTOIRE, which is a PGN file");
    if (!cli_given("side"))
        cli_usage_error("say which colour you play, with --side white or --side black");
    cli_start(run, operands);

    /* Each shard of the games is compared with the whole repertoire. */
    const pt_shard shard = run->pipeline.inputs.shard;
    const pt_step step = {
        .context = job, .needs = PT_NEEDS_TREE, .is_serial = true, .game = add_chapter};
    run->pipeline.inputs.shard = (pt_shard){0};
    cli_process_games(run, (cli_strings){operands.items, 1}, &step);
    run->pipeline.inputs.shard = shard;
    run->totals.games = run->totals.lines = 0;
    if (!cli_is_complete(run))
        return false;
    if (!repertoire->chapters)
        return cli_check(run, pt_fail(&run->error, PT_ERR_FORMAT, "%s: the repertoire has no moves",
                                      operands.items[0]));
    if (!pt_repertoire_connect(repertoire))
        return cli_check(run, pt_fail_memory(&run->error));
    if (repertoire->mistakes)
        cli_note("%zu own move%s marked ? or ?? left out of the repertoire", repertoire->mistakes,
                 pt_plural(repertoire->mistakes));
    return true;
}

const char *repertoire_table_format(const repertoire_job *job)
{
    return cli_given("to") ? pt_table_format_names[job->format] : NULL;
}

bool repertoire_open_table(repertoire_job *job, const char *format, const char *const *names,
                           size_t count)
{
    cli_run *run = &job->run;
    pt_table_style style = cli_table_style(run, format);
    cli_warn_unused_table_options(true, style);
    return cli_ok(run) &&
           cli_check(run, pt_table_new(style, names, count, &job->table, &run->error));
}

bool repertoire_print_row(repertoire_job *job, const pt_cell *cells)
{
    cli_run *run = &job->run;
    for (size_t i = 0; i < PT_COUNT(job->texts); i++) {
        if (job->texts[i].failed)
            cli_check(run, pt_fail_memory(&run->error));
        job->texts[i].size = 0;
    }
    return cli_ok(run) && cli_check(run, pt_table_print(job->table, cells, run->sink, &run->error));
}

int repertoire_finish(repertoire_job *job, cli_exit answer)
{
    cli_run *run = &job->run;
    if (job->table && cli_ok(run))
        cli_check(run, pt_table_print_end(job->table, run->sink, &run->error));
    pt_table_free(job->table);
    for (size_t i = 0; i < PT_COUNT(job->texts); i++)
        pt_buffer_free(&job->texts[i]);
    pt_repertoire_free(&job->repertoire);
    return cli_finish(run, answer);
}

int main(int argc, char **argv)
{
    static const cli_command commands[] = {
        {"gaps", repertoire_gaps, "list the opponent's moves to which you have no answer"},
        {"deviations", repertoire_deviations, "show where each game left the repertoire"},
        {"check", repertoire_check, "find conflicts, transpositions and unanswered moves"},
        {"cards", repertoire_cards, "write a question for each of your moves"},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-repertoire",
        .usage = "COMMAND --side COLOR [OPTION...] REPERTOIRE [GAMES...]",
        .summary = "Check an opening repertoire, compare it with games, and learn it.",
    };
    return cli_dispatch(&tool, commands, argc, argv);
}
