#include "common/tool.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/thread_pool.h"
#include "common/file_clashes.h"
#include "common/in_place.h"
#include "common/progress.h"
#include "common/signals.h"
#include "format/chessbase/chessbase.h"
#include "format/scid/input.h"

bool cli_check(cli_run *run, pt_status status)
{
    if (cli_ok(run))
        run->status = status;
    return cli_ok(run);
}

static void remove_on_signal(cli_run *run, const pt_sink *sink)
{
    if (!cli_remove_on_signal(pt_sink_temporary_path(sink)))
        cli_check(run, pt_fail_memory(&run->error));
}

uint64_t cli_compression_memory(const cli_run *run)
{
    return cli_takes_memory() ? run->memory / 4 : UINT64_C(2) << 30;
}

static size_t decompress_threads(const cli_run *run)
{
    const uint64_t frame_size = 32 << 20; /* the text in a frame of pzstd at its level 19 */
    uint64_t fitting = cli_compression_memory(run) / frame_size;
    return (size_t)PT_MAX(fitting, 1) - 1; /* one more frame is being read */
}

static bool open_sink(cli_run *run, const char *path, pt_sink **sink)
{
    if (!cli_ok(run) || !cli_check(run, pt_sink_open(path, sink, &run->error)))
        return false;
    pt_sink_set_threads(*sink, (size_t)run->threads, cli_compression_memory(run));
    remove_on_signal(run, *sink);
    return cli_ok(run);
}

/* If one output is a pipe that closes early, as with "| head", the others must still be written. */
bool cli_open_output(cli_run *run, const char *path, pt_sink **sink)
{
    if (!path || !open_sink(run, path, sink))
        return cli_ok(run);
    /* The exception is --rejects during an in-place edit: it may get the only copy of a game. */
    if (sink != &run->rejects || !run->replaced_input)
        pt_sink_ignore_closed_pipe(*sink);
    if (pt_sink_is_file(*sink))
        pt_sink_ignore_closed_pipe(run->sink);
    if (run->replaced_input)
        pt_sink_make_durable(*sink);
    return true;
}

static bool is_named_like(const pt_file_set_kind *kind, pt_text name)
{
    for (size_t i = 0; i < PT_SET_MAX_FILES && kind->suffixes[i]; i++)
        if (pt_has_suffix(name, kind->suffixes[i]))
            return true;
    return kind->unread && pt_has_suffix(name, kind->unread);
}

/* Text under such a name would not open in Scid or ChessBase, and could destroy a database. */
static void refuse_database_name(pt_text name)
{
    bool may_be_scid_output = pt_has_suffix(name, ".si4") && cli_given("to");
    if ((is_named_like(&pt_si4_set, name) || is_named_like(&pt_si5_set, name)) &&
        !may_be_scid_output)
        cli_usage_error("to write a Scid database, use partie convert --to scid -o NAME.si4");
    if (is_named_like(&pt_chessbase_set, name) ||
        pt_has_suffix(name, ".cbv .cbz .2cbh .2cbg .2cba .2lid .2lgd .2lcd .2cbv"))
        cli_usage_error("partie cannot write a ChessBase database; use -o NAME.pgn, which "
                        "ChessBase opens");
}

void cli_start(cli_run *run, cli_strings inputs)
{
    cli_resolve_options(run);
    if (run->output)
        refuse_database_name(pt_text_of(run->output));
    run->pipeline.inputs.paths = inputs.items;
    run->pipeline.inputs.count = inputs.count;
    run->replaced_input = cli_check_file_clashes(run->output, run->rewrites_input, inputs);
    if (open_sink(run, run->output, &run->sink) && run->replaced_input)
        cli_in_place_start(run);
    cli_open_output(run, run->rejects_path, &run->rejects);
    cli_open_output(run, run->tally_path, &run->tally);
    run->on_terminal = run->sink && pt_sink_is_terminal(run->sink);
}

static void escape_lines(pt_buffer *out, pt_text text)
{
    size_t plain = 0;
    for (size_t i = 0; i <= text.size; i++) {
        bool ends_line = i + 1 < text.size && text.data[i] == '\r' && text.data[i + 1] == '\n';
        if (i < text.size && text.data[i] != '\n' && text.data[i] != '\t' && !ends_line)
            continue;
        pt_escape_terminal(out, (pt_text){text.data + plain, i - plain});
        if (i < text.size)
            pt_buffer_add_char(out, text.data[i]);
        plain = i + 1;
    }
}

pt_status cli_write_to(cli_run *run, pt_sink *sink, pt_text text, pt_error *error)
{
    if (sink == run->sink ? !run->on_terminal : !pt_sink_is_terminal(sink))
        return pt_sink_write(sink, text, error);
    cli_progress_clear();
    escape_lines(&run->escaped, text);
    pt_status status = pt_sink_drain(sink, &run->escaped, error);
    return status == PT_OK ? pt_sink_flush(sink, error) : status;
}

pt_status cli_write(void *run, pt_text text, pt_error *error)
{
    cli_run *self = run;
    if (self->replaced_input)
        cli_in_place_check_output(self, text);
    return cli_write_to(self, self->sink, text, error);
}

bool cli_write_buffer(cli_run *run, pt_buffer *buffer)
{
    if (cli_ok(run))
        run->status = buffer->failed ? pt_fail_memory(&run->error)
                                     : cli_write(run, pt_buffer_text(buffer), &run->error);
    buffer->size = 0;
    return cli_ok(run);
}

pt_table_style cli_table_style(const cli_run *run, const char *format)
{
    pt_table_style style = {.format = run->on_terminal ? PT_TABLE_ALIGNED : PT_TABLE_TSV,
                            .no_header = run->no_header,
                            .raw = run->raw,
                            .terminal = run->on_terminal};
    if (format)
        pt_table_format_named(format, &style.format);
    return style;
}

bool cli_output_has_color(const cli_run *run)
{
    return run->color == CLI_COLOR_ALWAYS ||
           (run->on_terminal && cli_use_color(run->color, STDOUT_FILENO));
}

static pt_status on_message(void *context, pt_text lines, pt_error *error)
{
    const cli_run *run = context;
    if (run->messages_are_output)
        return cli_write(context, lines, error);
    cli_report(lines);
    return PT_OK;
}

static pt_status on_reject(void *context, pt_text original, pt_error *error)
{
    return cli_write_to(context, ((cli_run *)context)->rejects, original, error);
}

static void on_input_error(void *context, const char *message)
{
    (void)context;
    cli_error("%s", message);
}

static void on_note(void *context, const char *message)
{
    (void)context;
    cli_note("%s", message);
}

static void on_progress(void *context, uint64_t bytes, uint64_t games)
{
    (void)context;
    cli_progress_update(bytes, games);
}

/* Returns the size of all inputs, or 0 if one has none. */
static uint64_t size_of(const pt_inputs *inputs)
{
    uint64_t total = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        struct stat info;
        const char *path = inputs->paths[i];
        int failed = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &info) : stat(path, &info);
        if (failed || !S_ISREG(info.st_mode))
            return 0;
        total += (uint64_t)info.st_size;
    }
    return inputs->shard.parts <= 1 ? total : 0;
}

bool cli_process_games(cli_run *run, cli_strings files, const pt_step *step)
{
    static const char *const standard_input[] = {"-"};
    pt_pipeline pipeline = run->pipeline;
    pipeline.inputs.paths = files.count ? files.items : standard_input;
    pipeline.inputs.count = PT_MAX(files.count, 1);
    if (!cli_ok(run))
        return false;

    pipeline.threads = (size_t)run->threads;
    pipeline.decompress_threads = decompress_threads(run);
    pipeline.report.caret = !run->messages_are_output && isatty(STDERR_FILENO);
    pipeline.report.color = !run->messages_are_output && cli_use_color(run->color, STDERR_FILENO);
    pipeline.report.hide_errors =
        run->quiet && (run->skip_broken || pipeline.inputs.read.keep_broken);
    pipeline.context = run;
    pipeline.write = cli_write;
    pipeline.message = on_message;
    pipeline.reject = run->rejects ? on_reject : NULL;
    pipeline.input_error = on_input_error;
    pipeline.note = on_note;
    pipeline.progress = on_progress;
    pipeline.after_batch = run->replaced_input ? cli_in_place_check_batch : NULL;
    cli_progress_start(cli_progress_mode_for(run->progress, run->quiet), size_of(&pipeline.inputs));
    cli_check(run, pt_pipeline_run(&pipeline, step, &run->totals, &run->error));
    cli_progress_finish();
    return cli_ok(run);
}

bool cli_is_complete(const cli_run *run)
{
    return cli_ok(run) && !run->totals.input_errors && !cli_in_place_refusal(run);
}

/* With the tally, a script can turn the game and line numbers of a shard into those of its file. */
static void write_tally(cli_run *run)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "games\tlines\n%ju\t%ju\n", (uintmax_t)run->totals.games,
                     (uintmax_t)run->totals.lines);
    cli_check(run, pt_sink_drain(run->tally, &text, &run->error));
    pt_buffer_free(&text);
}

/* pt_sink_prepare gives the temporary file a name, so from then on a signal must remove it. */
static void prepare(cli_run *run, pt_sink *sink)
{
    if (sink && cli_is_complete(run) && cli_check(run, pt_sink_prepare(sink, &run->error)))
        remove_on_signal(run, sink);
}

bool cli_prepare_side_outputs(cli_run *run)
{
    if (run->tally && pt_sink_is_empty(run->tally) && cli_is_complete(run))
        write_tally(run);
    prepare(run, run->tally);
    prepare(run, run->log);
    prepare(run, run->rejects);
    return cli_is_complete(run);
}

static void close_outputs(cli_run *run, bool commit)
{
    /* The main output is last: the rejects may be the only copy of what it replaces. */
    pt_sink **sinks[] = {
        &run->tally, &run->log, &run->rejects, &run->companions[0].sink, &run->companions[1].sink,
        &run->sink};
    /* A signal between the renames would leave a database with both old and new files. */
    bool holds_signals = commit && run->companions[0].sink;
    if (holds_signals)
        cli_hold_signals(true);
    for (size_t i = 0; i < PT_COUNT(sinks); i++) {
        if (*sinks[i] && commit && cli_ok(run))
            cli_check(run, pt_sink_commit(*sinks[i], &run->error));
        else
            pt_sink_discard(*sinks[i]);
        *sinks[i] = NULL;
    }
    if (holds_signals)
        cli_hold_signals(false);
}

void cli_discard_outputs(cli_run *run)
{
    close_outputs(run, false);
}

static void report_broken_games(const cli_run *run)
{
    const pt_totals *totals = &run->totals;
    if (totals->left_out)
        cli_note("%ju broken game%s left out", (uintmax_t)totals->left_out,
                 pt_plural(totals->left_out));
    if (totals->kept_broken)
        cli_note("%ju broken game%s kept up to the error", (uintmax_t)totals->kept_broken,
                 pt_plural(totals->kept_broken));
    if (totals->warnings)
        cli_note("%ju warning%s; partie check shows %s", (uintmax_t)totals->warnings,
                 pt_plural(totals->warnings), totals->warnings == 1 ? "it" : "them");
}

int cli_finish(cli_run *run, cli_exit answer)
{
    struct stat old;
    bool has_links = run->replaced_input && stat(run->output, &old) == 0 && old.st_nlink > 1;
    cli_in_place_finish(run);
    cli_prepare_side_outputs(run);
    for (size_t i = 0; i < PT_COUNT(run->companions); i++)
        prepare(run, run->companions[i].sink);
    prepare(run, run->sink);
    close_outputs(run, cli_is_complete(run));
    pt_buffer_free(&run->escaped);
    for (size_t i = 0; i < PT_COUNT(run->companions); i++)
        pt_buffer_free(&run->companions[i].path);

    if (has_links && cli_ok(run) && !run->totals.input_errors)
        cli_note("%s is now a new file; its other hard links keep the old content", run->output);
    if (run->status == PT_ERR_CLOSED && !run->replaced_input)
        run->status = PT_OK;
    else if (cli_ok(run) && !run->judges_games)
        report_broken_games(run);
    if (!cli_ok(run))
        return (int)cli_error("%s", run->error.message);
    if (run->totals.input_errors)
        return CLI_ERROR;
    bool excused = run->judges_games || run->skip_broken || run->pipeline.inputs.read.keep_broken;
    bool lacks_games = run->totals.left_out || run->has_unwritten_games;
    return (int)(lacks_games && !excused ? CLI_BROKEN : answer);
}
