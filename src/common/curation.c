#include "common/curation.h"

#include <unistd.h>

#include "common/signals.h"

void cli_game_keys_compile(pt_columns *keys, const char *option, cli_strings lists, unsigned flags,
                           pt_openings *openings)
{
    cli_columns_compile(keys, option, lists, flags, openings);
    if (keys->per_ply)
        cli_usage_error("%s: a field of a ply has many values in a game; put it in any(), or use "
                        "one such as final_fen",
                        option);
}

bool cli_is_among(const char *path, cli_strings files)
{
    bool is_new = strcmp(path, "-") != 0 && access(path, F_OK) != 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *name = files.items[i];
        if (name && (is_new ? strcmp(name, path) == 0 : cli_is_same_file(path, name)))
            return true;
    }
    return false;
}

bool cli_open_side_output(cli_run *run, const char *path, pt_sink **sink)
{
    if (cli_ok(run) && cli_check(run, pt_sink_open(path, sink, &run->error)) &&
        !cli_remove_on_signal(pt_sink_temporary_path(*sink)))
        cli_check(run, pt_fail_memory(&run->error));
    return cli_ok(run);
}

pt_status cli_free_evaluator(void *context, void *evaluator, pt_error *error)
{
    (void)context;
    (void)error;
    pt_evaluator_free(evaluator);
    return PT_OK;
}
