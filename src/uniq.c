/* partie-uniq: removes duplicate games. */
#include <unistd.h>

#include "common/log_table.h"
#include "common/selection.h"
#include "curate/uniq.h"

typedef struct settings {
    pt_uniq_options uniq;
    cli_strings by;
    cli_strings against;
    const char *log_path;
} settings;

static const cli_option options[] = {
    {"fuzzy", 0, NULL, CLI_FLAG(settings, uniq.fuzzy),
     "also match other spellings of a name, and incomplete copies"},
    {"prefixes", 0, NULL, CLI_FLAG(settings, uniq.prefixes),
     "remove lines that are only the start of another, whatever their tags"},
    {"by", 0, "FIELDS", CLI_STRINGS(settings, by),
     "games are duplicates if these fields are equal"},
    {"against", 0, "FILE", CLI_INPUTS(settings, against), "also remove the games that are in FILE"},
    {"merge-tags", 0, NULL, CLI_FLAG(settings, uniq.merge_tags),
     "add the tags that only the removed copies have"},
    {"drop-notes", 0, NULL, CLI_FLAG(settings, uniq.drop_annotations),
     "do not add the annotations of the removed copies"},
    {"repeated", 'd', NULL, CLI_FLAG(settings, uniq.repeated),
     "print only the games that would be removed"},
    {"log", 0, "FILE", CLI_OUTPUT(settings, log_path),
     "list each removed game and its kept copy in FILE"},
    {0},
};

static const char *const log_columns[] = {"file",      "line",      "number",
                                          "kept_file", "kept_line", "kept_number"};

static pt_status log_drop(void *context, pt_game_place dropped, pt_game_place kept, pt_error *error)
{
    cli_log *log = context;
    const pt_cell row[] = {
        pt_cell_text(dropped.file), pt_cell_nonzero(dropped.line), pt_cell_count(dropped.number),
        pt_cell_text(kept.file),    pt_cell_nonzero(kept.line),    pt_cell_count(kept.number),
    };
    return pt_table_print(log->table, row, log->sink, error);
}

/* Reads the files of --against. Each shard is compared with all of their games. A broken game
 * there is not a loss, because references are never written. */
static void read_references(cli_run *run, pt_uniq *uniq, cli_strings files)
{
    const cli_run before = *run;
    pt_step step = pt_uniq_step(uniq, true);
    run->pipeline.inputs.shard = (pt_shard){0};
    run->rejects = NULL;
    cli_process_games(run, files, &step);
    run->pipeline.inputs.shard = before.pipeline.inputs.shard;
    run->rejects = before.rejects;
    run->totals = (pt_totals){.input_errors = run->totals.input_errors};
}

static void check_options(const settings *chosen)
{
    if (chosen->by.count && (chosen->uniq.fuzzy || chosen->uniq.merge_tags))
        cli_usage_error("--by and %s cannot be used together",
                        chosen->uniq.fuzzy ? "--fuzzy" : "--merge-tags");
    static const char *const not_with_prefixes[] = {"fuzzy", "by", "against", "merge-tags"};
    for (size_t i = 0; i < PT_COUNT(not_with_prefixes); i++)
        if (chosen->uniq.prefixes && cli_given(not_with_prefixes[i]))
            cli_usage_error("--prefixes and --%s cannot be used together", not_with_prefixes[i]);
    if (chosen->uniq.repeated && chosen->uniq.merge_tags)
        cli_usage_error("-d and --merge-tags cannot be used together");
}

static void note_idle_options(const settings *chosen, const pt_openings *openings)
{
    if (chosen->uniq.drop_annotations && (chosen->by.count || chosen->uniq.repeated))
        cli_note("--drop-notes has no effect with %s, which never merges annotations",
                 chosen->by.count ? "--by" : "-d");
    cli_warn_unused_openings(openings->is_used);
}

static void write_games(cli_run *run, pt_uniq *uniq, bool repeated)
{
    pt_uniq_totals totals;
    if (!cli_check(run, pt_uniq_finish(uniq, &totals, &run->error)) || !cli_is_complete(run))
        return;
    run->omits_games = repeated || ((cli_given("by") || cli_given("prefixes")) && totals.dropped);
    if (totals.dropped && !repeated && isatty(STDERR_FILENO))
        cli_note("%ju kept, %ju dropped", (uintmax_t)totals.kept, (uintmax_t)totals.dropped);
    if (totals.merged)
        cli_note("%ju game%s rewritten with annotations or tags from duplicates",
                 (uintmax_t)totals.merged, pt_plural(totals.merged));
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    pt_openings openings = {0};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"Options", options, &chosen},
        {NULL, cli_field_options, &openings},
        {NULL, cli_memory_options, &run},
        CLI_RUN_GROUPS(&run),
        {0},
    };
    const cli_tool tool = {
        .name = "partie-uniq",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Remove duplicate games. The most complete copy is kept, and so is the order.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    check_options(&chosen);
    openings.encoding = run.pipeline.inputs.encoding;
    pt_columns by = {0};
    cli_game_keys_compile(&by, "--by", chosen.by, 0, &openings);
    run.rewrites_input = true;
    cli_start(&run, files);
    note_idle_options(&chosen, &openings);

    cli_log log = {0};
    cli_log_open(&log, &run, chosen.log_path, log_columns, PT_COUNT(log_columns));
    pt_uniq_options *how = &chosen.uniq;
    how->memory = (size_t)run.memory;
    how->threads = (size_t)run.threads;
    how->inputs = &run.pipeline.inputs;
    how->by = &by;
    how->write = cli_write;
    how->write_context = &run;
    how->log = chosen.log_path ? log_drop : NULL;
    how->log_context = &log;
    pt_uniq *uniq = NULL;
    if (cli_ok(&run) && cli_check(&run, pt_uniq_new(how, &uniq, &run.error))) {
        if (chosen.against.count)
            read_references(&run, uniq, chosen.against);
        /* Without all of its references, the answer would be wrong and not just incomplete. */
        pt_step step = pt_uniq_step(uniq, false);
        if (!run.totals.input_errors && cli_process_games(&run, files, &step))
            write_games(&run, uniq, how->repeated);
    }
    cli_log_close(&log, &run);
    pt_uniq_free(uniq);
    pt_columns_free(&by);
    pt_openings_free(&openings);
    return cli_finish(&run, CLI_DONE);
}
