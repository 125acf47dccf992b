#include "common/batch_mode.h"

#include <errno.h>
#include <unistd.h>

#include "base/clock.h"
#include "format/table/json.h"

/* The system calls for one answer can cost as much as the answer, so lines are taken in groups. */
#define SECONDS_PER_GROUP 0.005
#define BYTES_PER_READ 16384

typedef struct batch {
    cli_run *run;
    cli_answer *answer;
    cli_end_group *end_group;
    void *context;
    pt_buffer line, out;
    uintmax_t line_number;
    double group_start;
    cli_exit outcome;
} batch;

/* The answers from before an error are still written. The first error's message is kept. */
static void flush_answers(batch *b)
{
    cli_run *run = b->run;
    if (b->end_group)
        b->end_group(b->context);
    pt_error later;
    pt_error *error = cli_ok(run) ? &run->error : &later;
    pt_status status =
        b->out.failed ? pt_fail_memory(error) : cli_write(run, pt_buffer_text(&b->out), error);
    cli_check(run, status == PT_OK ? pt_sink_flush(run->sink, error) : status);
    b->out.size = 0;
    b->group_start = pt_now();
}

static void add_error(pt_buffer *out, const pt_error *error)
{
    pt_json json = {.out = out};
    pt_json_begin_object(&json, NULL);
    pt_json_add(&json, "error", pt_cell_string(error->message));
    pt_json_end_object(&json);
    pt_json_end_line(&json);
}

static void answer_line(batch *b)
{
    cli_run *run = b->run;
    size_t earlier = b->out.size;
    pt_error error;
    pt_status status = b->line.failed
                           ? PT_ERR_MEMORY
                           : b->answer(b->context, pt_buffer_text(&b->line), &b->out, &error);
    b->line.size = 0;
    b->line_number++;
    if (status == PT_ERR_MEMORY) {
        cli_check(run, pt_fail_memory(&run->error));
    } else if (status != PT_OK) {
        flush_answers(b);
        earlier = 0;
        add_error(&b->out, &error);
        cli_note("<stdin>:%ju: %s", b->line_number, error.message);
        b->outcome = CLI_BROKEN;
    }
    if (!cli_ok(run))
        b->out.size = earlier;
    else if (pt_now() - b->group_start > SECONDS_PER_GROUP)
        flush_answers(b);
}

/* Answers the lines that end in INPUT. A line is truncated to one byte more than a game may have,
 * which bounds the memory and still lets the parser see that it is too long. */
static void answer_lines(batch *b, pt_text input)
{
    b->group_start = pt_now();
    while (input.size && cli_ok(b->run)) {
        const char *end = memchr(input.data, '\n', input.size);
        size_t size = end ? (size_t)(end - input.data) : input.size;
        pt_buffer_add(&b->line, input.data, PT_MIN(size, PT_MAX_GAME_SIZE + 1 - b->line.size));
        input = pt_text_after(input, size + (end != NULL));
        if (end)
            answer_line(b);
    }
    flush_answers(b);
}

cli_exit cli_batch(cli_run *run, cli_answer *answer, cli_end_group *end_group, void *context)
{
    batch b = {.run = run,
               .answer = answer,
               .end_group = end_group,
               .context = context,
               .outcome = CLI_DONE};
    char input[BYTES_PER_READ];
    for (ssize_t size = 0; cli_ok(run) && (size = read(STDIN_FILENO, input, sizeof input));) {
        if (size > 0)
            answer_lines(&b, (pt_text){input, (size_t)size});
        else if (errno != EINTR)
            cli_check(run, pt_fail_system(&run->error, errno, "read", "<stdin>"));
    }
    if (b.line.size || b.line.failed)
        answer_lines(&b, PT_TEXT("\n"));
    pt_buffer_free(&b.line);
    pt_buffer_free(&b.out);
    return b.outcome;
}
