/* partie-sort: sorts or shuffles games. */
#include "base/bytes.h"
#include "base/hash.h"
#include "common/selection.h"
#include "curate/game_sorter.h"

typedef struct settings {
    cli_strings key_lists;
    bool shuffle;
    uint64_t seed;

    pt_columns keys;
    pt_game_sorter sorter;
} settings;

static const cli_option options[] = {
    {"key", 'k', "FIELDS", CLI_STRINGS(settings, key_lists),
     "sort by these fields; FIELD:r reverses the order (default: date)"},
    {"shuffle", 0, NULL, CLI_FLAG(settings, shuffle),
     "use a random order; with -k, only for games with equal values"},
    {"seed", 0, "N", CLI_UNSIGNED(settings, seed, 0, UINT64_MAX),
     "choose another random order (default: 0)"},
    {0},
};

static pt_status key_game(void *context, pt_job *job)
{
    const settings *chosen = context;
    pt_status status = PT_OK;
    size_t size_offset = pt_sort_key_begin(job);
    if (chosen->keys.count) {
        pt_evaluator_start(job->worker, job->game, job->reader);
        pt_columns_sort_key(&chosen->keys, job->worker, job->out);
        status = pt_evaluator_status(job->worker, job->error);
    }
    if (chosen->shuffle)
        pt_buffer_add_be64(job->out, pt_hash_add(chosen->seed, job->game->ordinal));
    pt_sort_key_end(job, size_offset);
    pt_serialize_game(job);
    return status;
}

static pt_status store_game(void *context, pt_text output, pt_error *error)
{
    pt_text key = pt_sort_key_take(&output);
    return pt_game_sorter_add(&((settings *)context)->sorter, key, output, error);
}

static pt_status write_games(pt_game_sorter *sorter, cli_run *run)
{
    pt_status status = PT_OK;
    pt_serialized_game game;
    pt_sorter_begin_last_pass(sorter->records);
    while (status == PT_OK &&
           (status = pt_game_sorter_next(sorter, NULL, &game, &run->error)) == PT_OK)
        status = cli_write(run, pt_game_sorter_text(sorter, game), &run->error);
    return status == PT_END ? PT_OK : status;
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
        .name = "partie-sort",
        .usage = "[OPTION...] [FILE...]",
        .summary = "Sort games by any fields, or shuffle them. Equal games keep their order.",
        .groups = groups,
    };
    cli_strings files = cli_parse(&tool, argc, argv);
    openings.encoding = run.pipeline.inputs.encoding;
    if (cli_given("seed") && !chosen.shuffle)
        cli_usage_error("--seed needs --shuffle");
    const char *by_date[] = {"date"};
    bool has_order = chosen.key_lists.count || chosen.shuffle;
    cli_game_keys_compile(&chosen.keys, "-k",
                          has_order ? chosen.key_lists : (cli_strings){by_date, 1},
                          PT_COLUMNS_ORDERED, &openings);
    run.rewrites_input = true;
    cli_start(&run, files);
    cli_warn_unused_openings(openings.is_used);
    if (cli_ok(&run))
        cli_check(&run, pt_game_sorter_start(&chosen.sorter, (size_t)run.memory,
                                             (size_t)run.threads, &run.error));

    const pt_step step = {
        .context = &chosen,
        .takes_unplayable = true,
        .game = key_game,
        .collect = store_game,
        .worker_size = sizeof(pt_evaluator),
        .end_worker = cli_free_evaluator,
    };
    if (cli_process_games(&run, files, &step))
        cli_check(&run, write_games(&chosen.sorter, &run));
    pt_sorter_free(chosen.sorter.records);
    pt_columns_free(&chosen.keys);
    pt_openings_free(&openings);
    return cli_finish(&run, CLI_DONE);
}
