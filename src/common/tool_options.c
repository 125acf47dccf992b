/* The options that all tools share. */
#include "common/tool.h"

#include "format/detect/detect.h"
#include "format/lines/position_argument.h"

enum {
    MAX_THREADS = 1024
};

static pt_status set_language(void *settings, const char *argument, pt_error *error)
{
    cli_run *run = settings;
    return pt_language_find(argument, &run->pipeline.inputs.read.language, error);
}

static pt_status set_variant(void *settings, const char *argument, pt_error *error)
{
    cli_run *run = settings;
    unsigned index = 0;
    if (pt_variant_parse(pt_text_of(argument), &run->pipeline.inputs.read.variant))
        return PT_OK;
    return cli_choice_parse(pt_text_of(argument), pt_variant_names, &index, error);
}

static pt_status set_format(void *settings, const char *argument, pt_error *error)
{
    cli_run *run = settings;
    unsigned index = 0;
    pt_status status = cli_choice_parse(pt_text_of(argument), pt_format_names, &index, error);
    if (status == PT_OK)
        run->pipeline.inputs.read.format = pt_format_named(index);
    return status;
}

static pt_status set_shard(void *settings, const char *argument, pt_error *error)
{
    pt_shard *shard = &((cli_run *)settings)->pipeline.inputs.shard;
    pt_text parts = pt_text_of(argument);
    pt_text part;
    if (!pt_text_split(&parts, '/', &part) || !pt_text_to_unsigned(part, &shard->part) ||
        !pt_text_to_unsigned(parts, &shard->parts) || shard->part < 1 || shard->part > shard->parts)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is not K/N with K from 1 to N", argument);
    return PT_OK;
}

const cli_option cli_notation_options[] = {
    {"lang", 0, "CODE", CLI_CALLBACK(set_language), "read the piece letters of this language"},
    {"variant", 0, "NAME", CLI_CALLBACK_WITH(set_variant, pt_variant_names),
     "the rules for games that name no variant"},
    {"start", 0, "POSITION", CLI_STRING(cli_run, start_text),
     "the start position for games that have no FEN tag"},
    {0},
};

const cli_option cli_input_options[] = {
    {"from", 0, "KIND", CLI_CALLBACK_WITH(set_format, pt_format_names),
     "do not detect the format of the input, but use this one"},
    {"encoding", 0, "NAME", CLI_STRING(cli_run, pipeline.inputs.encoding),
     "read the input in this encoding, such as CP1251"},
    {"shard", 0, "K/N", CLI_CALLBACK(set_shard), "work on part K of N of the input"},
    {"tally", 0, "FILE", CLI_OUTPUT(cli_run, tally_path),
     "write how many games and lines were read to FILE"},
    {"jobs", 'j', "N", CLI_UNSIGNED(cli_run, threads, 1, MAX_THREADS),
     "use N threads (default: the CPUs available)"},
    {0},
};

const cli_option cli_broken_options[] = {
    {"skip-broken", 0, NULL, CLI_FLAG(cli_run, skip_broken),
     "leave out games with errors, and exit with status 0"},
    {"keep-broken", 0, NULL, CLI_FLAG(cli_run, pipeline.inputs.read.keep_broken),
     "keep a broken game up to its error, and the rest as a comment"},
    {"rejects", 0, "FILE", CLI_OUTPUT(cli_run, rejects_path),
     "save the text of the broken games in FILE"},
    {0},
};

const cli_option cli_memory_options[] = {
    {"memory", 0, "SIZE", CLI_SIZE(cli_run, memory, 64 << 10),
     "use this much memory (default: 512M), and then temporary files"},
    {0},
};

const cli_option cli_output_options[] = {
    {"output", 'o', "FILE", CLI_OUTPUT(cli_run, output),
     "write to FILE; it is compressed if it ends in .gz, .zst, .bz2 or .xz"},
    {0},
};

const cli_option cli_table_options[] = {
    {"no-header", 0, NULL, CLI_FLAG(cli_run, no_header), "leave out the header of a table"},
    {"raw", 0, NULL, CLI_FLAG(cli_run, raw),
     "in CSV, do not put ' before text that looks like a formula"},
    {0},
};

const cli_option cli_message_options[] = {
    {"progress", 0, NULL, CLI_FLAG(cli_run, progress),
     "show progress, even if there is no terminal"},
    {"quiet", 'q', NULL, CLI_FLAG(cli_run, quiet), "show no progress and no notes"},
    {"color", 0, "WHEN", CLI_CHOICE(cli_run, color, cli_color_choices), "when to use colour"},
    {0},
};

cli_run cli_run_defaults(void)
{
    return (cli_run){.memory = UINT64_C(512) << 20};
}

void cli_read_position(const cli_run *run, const char *what, const char *text, const char *play,
                       pt_game *game)
{
    const pt_read_options *options = &run->pipeline.inputs.read;
    pt_error error;
    if (pt_position_parse(pt_text_of(text ? text : ""), options, game, &error) != PT_OK)
        cli_usage_error("%s: %s", what, error.message);
    if (play && pt_position_play(pt_text_of(play), options, game, &error) != PT_OK)
        cli_usage_error("--play: %s", error.message);
}

void cli_resolve_options(cli_run *run)
{
    pt_read_options *read = &run->pipeline.inputs.read;
    cli_set_quiet(run->quiet);
    if (run->skip_broken && read->keep_broken)
        cli_usage_error("--skip-broken and --keep-broken exclude each other");
    if (run->start_text && !read->start) {
        pt_game game = {0};
        cli_read_position(run, "--start", run->start_text, NULL, &game);
        pt_game_position(&game, game.plies, &run->start);
        pt_game_free(&game);
        read->start = &run->start;
    }
}
