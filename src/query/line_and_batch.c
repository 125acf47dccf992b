/* Prints the answers that take one line: --count, --to json and --to explorer. With --batch, it
 * prints one for each line of standard input. */
#include "common/batch_mode.h"
#include "db/query/explorer_json.h"
#include "query.h"

enum {
    DEFAULT_TOP_GAMES = 15
};

static pt_status add_explorer(query *q, pt_buffer *out)
{
    pt_error *error = &q->run.error;
    const pt_explorer_options options = {.min_games = q->min_games,
                                         .max_moves = UINT64_MAX,
                                         .top_games =
                                             cli_given("limit") ? q->limit : DEFAULT_TOP_GAMES};
    pt_status status = pt_openings_load(&q->selection.openings, error);
    if (status != PT_OK)
        return status;
    return pt_query_explorer(&q->db_set, &q->targets.line, &q->selection.openings, options,
                             &q->totals, out, error);
}

static pt_status add_answer(query *q, pt_buffer *out)
{
    pt_status status = PT_OK;
    if (q->count) {
        status = pt_query_count(&q->db_set, q->targets.positions.items, q->position_count,
                                &q->totals.all.games, &q->run.error);
        pt_buffer_add_unsigned(out, q->totals.all.games);
        pt_buffer_add_char(out, '\n');
        return status;
    }
    if (query_is_to(q, "explorer"))
        return add_explorer(q, out);
    status = pt_query_moves(&q->db_set, &q->pos, &q->totals, &q->run.error);
    if (status == PT_OK) {
        pt_limit_moves(&q->totals, q->min_games, q->limit);
        pt_add_answer_json(out, &q->pos, &q->totals, q->has_player, &q->output.layout.style);
    }
    return status;
}

cli_exit query_line(query *q)
{
    pt_buffer out = {0};
    if (cli_check(&q->run, add_answer(q, &out)))
        cli_write_buffer(&q->run, &out);
    pt_buffer_free(&out);
    return q->totals.all.games ? CLI_DONE : CLI_NO;
}

/* A group of lines is answered in one read transaction. Returns cli_ok. */
static bool begin_group(query *q)
{
    cli_run *run = &q->run;
    if (q->is_in_group)
        return true;
    for (size_t i = 0; i < q->db_set.count && cli_ok(run); i++)
        cli_check(run, pt_db_reopen_if_replaced(q->db_set.dbs[i], &run->error));
    q->is_in_group = cli_ok(run) && cli_check(run, pt_db_set_begin(&q->db_set, &run->error));
    return q->is_in_group;
}

static void end_group(void *context)
{
    query *q = context;
    if (q->is_in_group)
        pt_db_set_end(&q->db_set);
    q->is_in_group = false;
}

static pt_status answer_line(void *context, pt_text text, pt_buffer *out, pt_error *line_error)
{
    query *q = context;
    const pt_read_options *options = &q->run.pipeline.inputs.read;
    pt_status status = pt_target_positions_parse(&q->targets, text, options, line_error);
    if (status == PT_OK && q->play)
        status = pt_target_positions_play(&q->targets, q->play, line_error);
    if (status == PT_OK && begin_group(q) && query_choose_position(q))
        cli_check(&q->run, add_answer(q, out));
    return status;
}

cli_exit query_batch(query *q)
{
    return cli_batch(&q->run, answer_line, end_group, q);
}
