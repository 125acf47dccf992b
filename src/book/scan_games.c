#include "commands.h"

static size_t rest_of_opening(void *context, const pt_position *pos, size_t ply)
{
    (void)pos;
    size_t end = (size_t)((const book_pass *)context)->plies;
    return end - PT_MIN(ply, end);
}

static pt_status take_game(void *context, pt_job *job)
{
    const book_pass *pass = context;
    if (!pt_selection_is_empty(pass->selection)) {
        if (!pt_evaluator_start(job->worker, job->game, job->reader))
            return PT_ERR_MEMORY;
        bool selected = pt_selection_matches(pass->selection, job->worker);
        pt_status status = pt_evaluator_status(job->worker, job->error);
        if (status != PT_OK || !selected)
            return status;
    }
    if (pass->side_lines ? pt_reader_need(job->reader, PT_NEEDS_VARIATIONS)
                         : pt_reader_need_while(job->reader, rest_of_opening, context))
        pass->observe(pass->context, job);
    return PT_OK;
}

static pt_status collect(void *context, pt_text observed, pt_error *error)
{
    const book_pass *pass = context;
    return pass->collect(pass->context, observed, error);
}

bool book_run_pass(cli_run *run, cli_strings files, book_pass *pass)
{
    const pt_step step = {
        .context = pass,
        .game = take_game,
        .collect = collect,
        .worker_size = sizeof(pt_evaluator),
        .end_worker = cli_free_evaluator,
    };
    return cli_process_games(run, files, &step) && cli_is_complete(run);
}
