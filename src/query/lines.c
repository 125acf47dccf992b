/* The answers that are one line: a count or JSON, for one position or for a batch of them. */
#include <unistd.h>

#include "base/file.h"
#include "db/ask/explorer.h"
#include "db/ask/row.h"
#include "format/kinds.h"
#include "format/table/json.h"
#include "query.h"

enum {
    USUAL_TOP_GAMES = 15,
    READ_SIZE = 64 << 10
};

/* What one answer after another uses. */
typedef struct desk {
    pt_position_totals totals;
    pt_buffer out;
    uint64_t games;
} desk;

static pt_status add_explorer(query *q, desk *at)
{
    pt_error *error = &q->run.error;
    pt_explorer_limits limits = {q->min_games, cli_given("limit") ? q->limit : USUAL_TOP_GAMES};
    pt_status status = pt_openings_load(&q->selection.openings, error);
    if (status != PT_OK)
        return status;
    return pt_ask_explorer(&q->corpus, &q->line, &q->selection.openings, limits, &at->totals,
                           &at->out, error);
}

static pt_status add_answer(query *q, desk *at)
{
    pt_status status = PT_OK;
    if (q->count) {
        status = pt_ask_count(&q->corpus, q->asked, &at->games, &q->run.error);
        pt_buffer_add_unsigned(&at->out, at->games);
        pt_buffer_add_char(&at->out, '\n');
        return status;
    }
    if (query_is_to(q, "explorer")) {
        status = add_explorer(q, at);
    } else if ((status = pt_ask_moves(&q->corpus, &q->pos, &at->totals, &q->run.error)) == PT_OK) {
        pt_keep_moves(&at->totals, q->min_games, q->limit);
        pt_add_answer_json(&at->out, &q->pos, &at->totals, &q->output.layout.style);
    }
    at->games = at->totals.all.games;
    return status;
}

static void clear_desk(desk *at)
{
    pt_position_totals_free(&at->totals);
    pt_buffer_free(&at->out);
}

cli_exit query_line(query *q)
{
    desk at = {0};
    if (cli_check(&q->run, add_answer(q, &at)))
        cli_drain(&q->run, &at.out);
    clear_desk(&at);
    return at.games ? CLI_DONE : CLI_NO;
}

/* Returns false if TEXT is no position; that has an answer too. */
static bool answer_line(query *q, desk *at, pt_text text)
{
    cli_run *run = &q->run;
    const pt_read_options *options = &run->pipeline.inputs.read;
    pt_error fault;
    pt_status status = pt_position_parse(text, options, &q->line, &fault);
    if (status == PT_OK && q->play)
        status = pt_position_play(pt_text_of(q->play), options, &q->line, &fault);
    if (status == PT_OK) {
        pt_game_position(&q->line, q->line.plies, &q->pos);
        cli_check(run, add_answer(q, at));
    } else {
        pt_json json = {.out = &at->out};
        pt_json_begin_object(&json, NULL);
        pt_json_add(&json, "error", pt_cell_string(fault.message));
        pt_json_end_object(&json);
        pt_json_end_line(&json);
    }
    if (cli_drain(run, &at->out))
        cli_check(run, pt_sink_flush(run->sink, &run->error));
    return status == PT_OK;
}

/* Keeps just enough of an overlong line for it to be refused. */
static void extend_line(pt_buffer *line, pt_text more)
{
    pt_buffer_add(line, more.data, PT_MIN(more.size, (size_t)PT_MAX_GAME_SIZE + 1 - line->size));
}

cli_exit query_batch(query *q)
{
    cli_run *run = &q->run;
    desk at = {0};
    pt_buffer line = {0};
    bool all_sound = true;
    char input[READ_SIZE];
    q->asked = &q->pos;
    for (size_t got = 1; got && cli_ok(run);) {
        int errnum = pt_file_read(STDIN_FILENO, input, sizeof input, &got);
        if (errnum)
            cli_check(run, pt_fail_system(&run->error, errnum, "read", "<stdin>"));
        pt_text rest = got || !line.size ? (pt_text){input, got} : PT_TEXT("\n");
        for (const char *end; cli_ok(run) && (end = memchr(rest.data, '\n', rest.size));) {
            extend_line(&line, pt_text_between(rest.data, end));
            rest = pt_text_between(end + 1, rest.data + rest.size);
            if (cli_check(run, line.failed ? pt_fail_memory(&run->error) : PT_OK))
                all_sound = answer_line(q, &at, pt_buffer_text(&line)) && all_sound;
            line.size = 0;
        }
        extend_line(&line, rest);
    }
    pt_buffer_free(&line);
    clear_desk(&at);
    return all_sound ? CLI_DONE : CLI_BROKEN;
}
