/* partie-spark-output: writes the results of partie-spark, so that they get the same guard against
 * clashes and the same atomic replacement as the output of any other tool. It also tells
 * partie-spark how far a file can be divided, since only the tools' own reader knows that. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "common/tool.h"
#include "io/codec.h"
#include "pipeline/chunker.h"

enum {
    BLOCK_SIZE = 1 << 20
};

typedef struct settings {
    cli_strings parts, rejected_parts;
    bool dry_run;
    uint64_t max_shards;
} settings;

static const cli_option options[] = {
    {"part", 0, "FILE", CLI_STRINGS(settings, parts), "add FILE to the output"},
    {"rejected", 0, "FILE", CLI_STRINGS(settings, rejected_parts), "add FILE to the rejects"},
    {"dry-run", 0, NULL, CLI_FLAG(settings, dry_run), "only check that the files can be written"},
    {"max-shards", 0, "N", CLI_UNSIGNED(settings, max_shards, 1, UINT64_MAX),
     "print into how many shards, up to N, each INPUT can be divided by size"},
    {0},
};

/* Passes on whole lines where it can, so that the escaping for a terminal sees whole characters. */
static pt_status copy(cli_run *run, int fd, const char *path, pt_sink *sink, pt_buffer *block)
{
    for (;;) {
        size_t got = 0;
        char *room = pt_buffer_reserve(block, BLOCK_SIZE);
        if (!room)
            return pt_fail_memory(&run->error);
        int errnum = pt_file_read(fd, room, BLOCK_SIZE, &got);
        if (errnum)
            return pt_fail_system(&run->error, errnum, "read", path);
        pt_buffer_commit(block, room + got);
        const char *newline = memrchr(room, '\n', got);
        size_t size = newline ? (size_t)(newline + 1 - block->data) : block->size;
        pt_status status = cli_write_to(run, sink, (pt_text){block->data, size}, &run->error);
        block->size -= size;
        memmove(block->data, block->data + size, block->size);
        if (status != PT_OK || !got)
            return status;
    }
}

static void join(cli_run *run, cli_strings parts, pt_sink *sink)
{
    /* The tasks have compressed these parts, and compressed streams can be joined as they are. */
    if (cli_ok(run) && parts.count && pt_codec_of_name(pt_text_of(parts.items[0])))
        pt_sink_skip_compression(sink);
    pt_buffer block = {0};
    for (size_t i = 0; i < parts.count && cli_ok(run); i++) {
        int fd = open(parts.items[i], O_RDONLY | O_CLOEXEC);
        if (fd < 0) {
            cli_check(run, pt_fail_system(&run->error, errno, "open", parts.items[i]));
        } else {
            cli_check(run, copy(run, fd, parts.items[i], sink, &block));
            close(fd);
        }
    }
    pt_buffer_free(&block);
}

static void print_max_shards(cli_run *run, cli_strings inputs, uint64_t wanted)
{
    pt_buffer text = {0};
    for (size_t i = 0; i < inputs.count; i++)
        pt_buffer_printf(&text, "%ju\n", (uintmax_t)pt_pgn_max_shards(inputs.items[i], wanted));
    cli_write_buffer(run, &text);
    pt_buffer_free(&text);
}

/* A dry run must not open a named pipe: its reader would take the closing for the end. */
static const char *unless_pipe(const char *path)
{
    struct stat info;
    return path && stat(path, &info) == 0 && S_ISFIFO(info.st_mode) ? "/dev/null" : path;
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    cli_run run = cli_run_defaults();
    const cli_group groups[] = {
        {"Options", options, &chosen},
        {NULL, cli_output_options, &run},
        {NULL, cli_broken_options, &run},
        {0},
    };
    const cli_tool tool = {
        .name = "partie-spark",
        .usage = "[OPTION...] [INPUT...]",
        .summary = "Join the tasks' parts for partie-spark. No output may replace an INPUT.",
        .groups = groups,
    };
    cli_strings inputs = cli_parse(&tool, argc, argv);
    if (chosen.rejected_parts.count && !run.rejects_path)
        cli_usage_error("--rejected needs --rejects");
    if (chosen.dry_run) {
        run.output = unless_pipe(run.output);
        run.rejects_path = unless_pipe(run.rejects_path);
    }
    cli_start(&run, inputs);
    if (chosen.dry_run) {
        cli_discard_outputs(&run);
    } else if (chosen.max_shards) {
        print_max_shards(&run, inputs, chosen.max_shards);
    } else {
        join(&run, chosen.rejected_parts, run.rejects);
        join(&run, chosen.parts, run.sink);
    }
    return cli_finish(&run, CLI_DONE);
}
