#include "common/in_place.h"

#include <unistd.h>

#include "base/utf8.h"
#include "pipeline/dropped_text.h"

static pt_status refuse(const cli_run *run, const char *reason, pt_error *error)
{
    return pt_fail(error, PT_ERR_USAGE, "%s: left as it was, since %s", run->output, reason);
}

#define ELSEWHERE "; write to another file"

static bool is_standard_input(const cli_run *run)
{
    return strcmp(run->replaced_input, "-") == 0;
}

void cli_in_place_start(cli_run *run)
{
    const char *reason = NULL;
    if (run->pipeline.inputs.shard.parts > 1)
        reason = "--shard reads only a part of its games" ELSEWHERE;
    else if (is_standard_input(run) && lseek(STDIN_FILENO, 0, SEEK_CUR) > 0)
        reason = "standard input starts in the middle of it" ELSEWHERE;
    if (cli_ok(run))
        cli_check(run, reason ? refuse(run, reason, &run->error)
                              : pt_sink_guard_input(run->sink, &run->error));
}

pt_status cli_in_place_check_batch(void *context, const pt_batch *batch, uint64_t first_line,
                                   pt_text output, pt_error *error)
{
    cli_run *run = context;
    pt_text member = pt_text_of(batch->file);
    if (!pt_text_take(&member, is_standard_input(run) ? "<stdin>" : run->replaced_input) ||
        (member.size && member.data[0] != '/'))
        return PT_OK;
    if (member.size)
        return refuse(run, "it is an archive, which partie cannot write" ELSEWHERE, error);
    if (batch->format->is_binary || batch->format->is_export)
        return refuse(run, "partie cannot write its format" ELSEWHERE, error);
    if (batch->format->is_printed)
        return refuse(run, "it is printed text, of which PGN keeps only a part" ELSEWHERE, error);
    run->has_unsure_encoding |= batch->originals.has_doubt;
    run->replaced_games += batch->games;
    const char *dropped = pt_find_dropped_text(batch, output);
    if (!dropped)
        return PT_OK;
    uintmax_t line = first_line + pt_structural_lines_before(&batch->index, dropped);
    return pt_fail(error, PT_ERR_USAGE,
                   "%s: left as it was, since the text in line %ju would be lost; "
                   "make it a comment, or write to another file",
                   run->output, line);
}

/* A game that was copied from a code page is not valid UTF-8, and one that was decoded is. */
void cli_in_place_check_output(cli_run *run, pt_text games)
{
    if (!run->wrote_utf8)
        run->wrote_utf8 = pt_utf8_count(games) < games.size && pt_utf8_valid(games);
}

const char *cli_in_place_refusal(const cli_run *run)
{
    if (!run->replaced_input)
        return NULL;
    if (run->omits_games)
        return "the games that were not selected would be lost" ELSEWHERE;
    if (run->has_unsure_encoding && run->wrote_utf8)
        return "its encoding is not certain; name it with --encoding";
    if (!run->totals.left_out || run->skip_broken || run->rejects)
        return NULL;
    if (run->pipeline.inputs.read.keep_broken)
        return "it has broken games that cannot be kept; give --rejects";
    return "its broken games would be lost; give --rejects, --keep-broken or --skip-broken";
}

void cli_in_place_finish(cli_run *run)
{
    if (!cli_ok(run) || run->totals.input_errors)
        return;
    const char *reason = cli_in_place_refusal(run);
    if (!reason && run->replaced_games && pt_sink_is_empty(run->sink))
        reason = "none of its games would remain";
    if (reason)
        cli_check(run, refuse(run, reason, &run->error));
}
