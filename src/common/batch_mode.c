#include "common/batch_mode.h"

#include <errno.h>
#include <stdio.h>

#include "format/table/json.h"

/* Returns false at the end of the input. A line is truncated to one byte more than a game may
 * have, which bounds the memory and still lets the parser see that it is too long. */
static bool read_line(cli_run *run, pt_buffer *line)
{
    line->size = 0;
    int c = 0;
    while ((c = getchar_unlocked()) != EOF && c != '\n')
        if (line->size <= PT_MAX_GAME_SIZE)
            pt_buffer_add_char(line, (char)c);
    if (ferror(stdin))
        cli_check(run, pt_fail_system(&run->error, errno, "read", "<stdin>"));
    if (line->failed)
        cli_check(run, pt_fail_memory(&run->error));
    return cli_ok(run) && (c != EOF || line->size);
}

static void add_error(pt_buffer *out, const pt_error *error)
{
    pt_json json = {.out = out};
    pt_json_begin_object(&json, NULL);
    pt_json_add(&json, "error", pt_cell_string(error->message));
    pt_json_end_object(&json);
    pt_json_end_line(&json);
}

cli_exit cli_batch(cli_run *run, cli_answer *answer, void *context)
{
    cli_exit outcome = CLI_DONE;
    pt_buffer line = {0};
    pt_buffer out = {0};
    for (uintmax_t number = 1; cli_ok(run) && read_line(run, &line); number++) {
        pt_error error;
        pt_status status = answer(context, pt_buffer_text(&line), &out, &error);
        if (status == PT_ERR_MEMORY) {
            cli_check(run, pt_fail_memory(&run->error));
        } else if (status != PT_OK) {
            add_error(&out, &error);
            cli_note("<stdin>:%ju: %s", number, error.message);
            outcome = CLI_BROKEN;
        }
        if (cli_write_buffer(run, &out))
            cli_check(run, pt_sink_flush(run->sink, &run->error));
    }
    pt_buffer_free(&line);
    pt_buffer_free(&out);
    return outcome;
}
