/* partie-repertoire: check an opening repertoire, and compare it with games. */
#include "commands.h"
#include "common/game_output.h"
#include "common/repertoire_file.h"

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

bool repertoire_start(repertoire_job *job, cli_strings operands)
{
    if (operands.count == 0)
        cli_usage_error("give a REPERTOIRE, which is a PGN file");
    cli_require_side();
    cli_start(&job->run, operands);
    return cli_read_repertoire(&job->run, operands.items[0], &job->repertoire);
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
