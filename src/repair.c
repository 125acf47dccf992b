/* partie-repair: turn scanned or mistyped records into PGN. */
#include "repair/repair.h"

#include "common/log_table.h"

typedef struct settings {
    const char *log_path;

    cli_run *run;
    cli_log log;
    uint64_t games, repairs, doubts; /* GAMES counts the games that have a repair or a doubt */
} settings;

/* A worker's output for a game is its PGN, then its rows for the log, and then this struct. */
typedef struct tally {
    size_t pgn_size;
    size_t repairs, doubts;
} tally;

static const cli_option options[] = {
    {"log", 0, "FILE", CLI_OUTPUT(settings, log_path),
     "write a table of all changed and doubtful moves to FILE"},
    {0},
};

static const char *const log_columns[] = {"file", "line", "ply", "original", "chosen", "rivals"};

static void add_row(const pt_table *table, const pt_game *game, const pt_change *change,
                    pt_buffer *out)
{
    const pt_cell row[] = {pt_cell_string(game->file),   pt_cell_count(change->line),
                           pt_cell_count(change->ply),   pt_cell_text(change->original),
                           pt_cell_text(change->chosen), pt_cell_text(change->rivals)};
    pt_table_row(table, row, out);
}

static pt_status repair_game(void *context, pt_job *job)
{
    const settings *chosen = context;
    pt_repairer **repairer = job->worker;
    const pt_changes *changes = NULL;
    size_t start = job->out->size;
    if ((!*repairer && !(*repairer = pt_repairer_new(PT_REPAIR_WORK))) ||
        pt_repair(*repairer, job->reader, job->out, &changes) != PT_OK)
        return pt_fail_memory(job->error);
    tally found = {.pgn_size = job->out->size - start};
    for (size_t i = 0; i < changes->count; i++) {
        found.repairs += changes->items[i].is_repair;
        found.doubts += changes->items[i].rivals.size > 0;
        if (chosen->log.table)
            add_row(chosen->log.table, job->game, &changes->items[i], job->out);
    }
    pt_buffer_add(job->out, &found, sizeof found);
    return PT_OK;
}

static pt_status collect(void *context, pt_text output, pt_error *error)
{
    settings *chosen = context;
    tally found;
    output.size -= sizeof found;
    memcpy(&found, output.data + output.size, sizeof found);
    chosen->games += found.repairs || found.doubts;
    chosen->repairs += found.repairs;
    chosen->doubts += found.doubts;
    pt_status status = cli_write(chosen->run, (pt_text){output.data, found.pgn_size}, error);
    if (status != PT_OK || !chosen->log.table)
        return status;
    return pt_table_print_rows(chosen->log.table, pt_text_after(output, found.pgn_size),
                               chosen->log.sink, error);
}

static pt_status free_repairer(void *context, void *worker, pt_error *error)
{
    (void)context;
    (void)error;
    pt_repairer_free(*(pt_repairer **)worker);
    return PT_OK;
}

int main(int argc, char **argv)
{
    cli_run run = cli_run_defaults();
    settings chosen = {.run = &run};
    const cli_group groups[] = {{"Options", options, &chosen}, CLI_RUN_GROUPS(&run), {0}};
    const cli_tool tool = {
        .name = "partie-repair",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Correct the moves of scanned or mistyped games, and write the games as PGN.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    if (!run.pipeline.inputs.read.format)
        run.pipeline.inputs.read.format = &pt_format_damaged;
    run.rewrites_input = true;
    cli_start(&run, files);
    cli_log_open(&chosen.log, &run, chosen.log_path, log_columns, PT_COUNT(log_columns));

    const pt_step step = {
        .context = &chosen,
        .takes_unplayable = true,
        .game = repair_game,
        .collect = collect,
        .worker_size = sizeof(pt_repairer *),
        .end_worker = free_repairer,
    };
    cli_process_games(&run, files, &step);
    cli_log_close(&chosen.log, &run);
    if (chosen.games && cli_is_complete(&run))
        cli_note("%ju move%s repaired and %ju in doubt, in %ju game%s", (uintmax_t)chosen.repairs,
                 pt_plural(chosen.repairs), (uintmax_t)chosen.doubts, (uintmax_t)chosen.games,
                 pt_plural(chosen.games));
    return cli_finish(&run, chosen.doubts ? CLI_NO : CLI_DONE);
}
