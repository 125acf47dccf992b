#include "common/scid_output.h"

#include <stdlib.h>

#include "common/file_clashes.h"
#include "format/scid/input.h"
#include "format/scid/writer.h"

struct cli_scid_output {
    cli_run *run;
    pt_scid_writer writer;
    struct {
        uint64_t games;
        pt_buffer first; /* names the first of them */
    } losses[PT_SCID_LOSSES];
};

static void open_companion(cli_run *run, size_t file, cli_companion *companion)
{
    const pt_inputs *inputs = &run->pipeline.inputs;
    pt_text base = pt_text_of(run->output);
    base.size -= strlen(pt_si4_set.suffixes[PT_SCID_INDEX]);
    pt_buffer_printf(&companion->path, "%.*s%s", PT_TEXT_ARG(base), pt_si4_set.suffixes[file]);
    const char *name = pt_buffer_string(&companion->path);
    if (companion->path.failed)
        cli_check(run, pt_fail_memory(&run->error));
    else if (cli_file_is_in_use(name, (cli_strings){(const char **)inputs->paths, inputs->count}))
        cli_check(run,
                  pt_fail(&run->error, PT_ERR_USAGE,
                          "the database would replace %s, which this command also uses", name));
    else
        cli_open_output(run, name, &companion->sink);
}

cli_scid_output *cli_scid_output_start(cli_run *run)
{
    if (cli_ok(run) && (!run->output || !pt_text_ends(pt_text_of(run->output), ".si4")))
        cli_check(run, pt_fail(&run->error, PT_ERR_USAGE,
                               "--to scid writes three files, so it needs -o NAME.si4"));
    if (cli_ok(run))
        open_companion(run, PT_SCID_NAMES, &run->companions[0]);
    if (cli_ok(run))
        open_companion(run, PT_SCID_GAMES, &run->companions[1]);
    if (!cli_ok(run))
        return NULL;
    cli_scid_output *output = calloc(1, sizeof *output);
    if (!output) {
        cli_check(run, pt_fail_memory(&run->error));
        return NULL;
    }
    output->run = run;
    output->writer = pt_scid_writer_on(run->sink, run->companions[0].sink, run->companions[1].sink);
    return output;
}

static void count_losses(cli_scid_output *output, const pt_scid_game *game)
{
    for (size_t loss = 0; game->losses >> loss; loss++) {
        if (!((game->losses >> loss) & 1) || output->losses[loss].games++)
            continue;
        pt_buffer *first = &output->losses[loss].first;
        if (game->file.size)
            pt_buffer_printf(first, "game %ju of %.*s, ", (uintmax_t)game->number,
                             PT_TEXT_ARG(game->file));
        pt_buffer_printf(first, "%.*s – %.*s", PT_TEXT_ARG(pt_excerpt(game->names[PT_SCID_WHITE])),
                         PT_TEXT_ARG(pt_excerpt(game->names[PT_SCID_BLACK])));
    }
}

pt_status cli_scid_output_put(cli_scid_output *output, pt_text encoded, pt_error *error)
{
    pt_status status = PT_OK;
    for (pt_cursor bytes = pt_cursor_of(encoded); bytes.rest.size && status == PT_OK;) {
        pt_scid_game game = pt_scid_take_encoded(&bytes);
        count_losses(output, &game);
        if (!pt_scid_is_left_out(&game))
            status = pt_scid_writer_add(&output->writer, &game, error);
    }
    return status;
}

/* Games that are left out are reported even with --quiet, as broken games are. */
static void report_loss(cli_scid_output *output, pt_scid_loss loss)
{
    uintmax_t games = output->losses[loss].games;
    const char *first = pt_buffer_string(&output->losses[loss].first);
    const char *which = games > 1 ? "the first is " : "";
    if (loss < PT_SCID_FIRST_PARTIAL_LOSS) {
        output->run->has_unwritten_games = true;
        cli_error("%ju game%s left out, because %s (%s%s)", games, pt_plural(games),
                  pt_scid_loss_text(loss), which, first);
    } else {
        cli_note("in %ju game%s %s (%s%s)", games, pt_plural(games), pt_scid_loss_text(loss), which,
                 first);
    }
}

void cli_scid_output_end(cli_scid_output *output)
{
    if (!output)
        return;
    cli_run *run = output->run;
    if (cli_is_complete(run))
        cli_check(run, pt_scid_writer_finish(&output->writer, &run->error));
    for (pt_scid_loss loss = 0; loss < PT_SCID_LOSSES; loss++) {
        if (output->losses[loss].games && cli_is_complete(run))
            report_loss(output, loss);
        pt_buffer_free(&output->losses[loss].first);
    }
    pt_scid_writer_free(&output->writer);
    free(output);
}
