#include "common/repertoire_file.h"

typedef struct reading {
    pt_repertoire *repertoire;
    uint64_t max_memory;
} reading;

void cli_require_side(void)
{
    if (!cli_given("side"))
        cli_usage_error("say which colour you play, with --side white or --side black");
}

static pt_status add_chapter(void *context, pt_job *chapter)
{
    const reading *self = context;
    if (!pt_repertoire_add(self->repertoire, chapter->game, chapter->walk))
        return pt_fail_memory(chapter->error);
    if (pt_repertoire_memory(self->repertoire) > self->max_memory)
        return pt_fail(chapter->error, PT_ERR_LIMIT,
                       "%s: the repertoire is larger than --memory allows", chapter->game->file);
    return PT_OK;
}

bool cli_read_repertoire(cli_run *run, const char *path, pt_repertoire *repertoire)
{
    reading self = {repertoire, run->memory};

    /* Each shard of the games is compared with the whole repertoire. */
    const pt_shard shard = run->pipeline.inputs.shard;
    const pt_step step = {
        .context = &self, .needs = PT_NEEDS_TREE, .is_serial = true, .game = add_chapter};
    run->pipeline.inputs.shard = (pt_shard){0};
    cli_process_games(run, (cli_strings){&path, 1}, &step);
    run->pipeline.inputs.shard = shard;
    run->totals.games = run->totals.lines = 0;
    if (!cli_is_complete(run))
        return false;
    if (!repertoire->chapters)
        return cli_check(
            run, pt_fail(&run->error, PT_ERR_FORMAT, "%s: the repertoire has no moves", path));
    if (!pt_repertoire_connect(repertoire))
        return cli_check(run, pt_fail_memory(&run->error));
    if (repertoire->mistakes)
        cli_note("%zu own move%s marked ? or ?? left out of the repertoire", repertoire->mistakes,
                 pt_plural(repertoire->mistakes));
    return true;
}
