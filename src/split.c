/* partie-split: divides games into several files. */
#include "curate/split.h"
#include "common/file_clashes.h"
#include "common/game_output.h"
#include "common/selection.h"
#include "common/signals.h"

typedef struct settings {
    pt_split split;
    pt_parts_options parts;
    cli_strings by;
    unsigned format;

    cli_run *run;
    cli_strings files;
    pt_table *list;
} settings;

static const cli_option options[] = {
    {"every", 0, "N", CLI_UNSIGNED(settings, split.max_games, 1, UINT64_MAX),
     "put N games in each part"},
    {"size", 0, "SIZE", CLI_SIZE(settings, split.max_bytes, 1),
     "put at most SIZE bytes in each part, but at least one game"},
    {"by", 0, "FIELDS", CLI_STRINGS(settings, by), "make one part for each value of these fields"},
    {"prefix", 0, "TEXT", CLI_STRING(settings, parts.prefix),
     "start of each file name, which may name a folder (default: part-)"},
    {"suffix", 0, "TEXT", CLI_STRING(settings, parts.suffix),
     "end of each file name (default: .pgn); add .gz or .zst to compress"},
    {"to", 0, "FORMAT", CLI_CHOICE(settings, format, pt_table_format_names),
     "the format of the list of parts"},
    {0},
};

static pt_status approve_part(void *context, const pt_part *part, pt_error *error)
{
    const settings *chosen = context;
    if (cli_file_is_in_use(part->path, chosen->files))
        return pt_fail(error, PT_ERR_USAGE,
                       "a part would replace %s, which is in use; choose another --prefix",
                       part->path);
    return PT_OK;
}

static pt_status list_part(void *context, const pt_part *part, pt_error *error)
{
    const settings *chosen = context;
    const pt_cell row[] = {pt_cell_string(part->path), pt_cell_count(part->games),
                           part->label.size ? pt_cell_text(part->label) : pt_cell_missing()};
    return pt_table_print(chosen->list, row, chosen->run->sink, error);
}

static void check_options(const settings *chosen)
{
    bool is_bounded = chosen->split.max_games || chosen->split.max_bytes;
    if (!is_bounded && !chosen->by.count)
        cli_usage_error("give --every, --size or --by");
    if (is_bounded && chosen->by.count)
        cli_usage_error("--by and %s cannot be used together",
                        chosen->split.max_games ? "--every" : "--size");
    if (chosen->parts.suffix && strchr(chosen->parts.suffix, '/'))
        cli_usage_error("--suffix cannot name a folder");
}

static bool start(settings *chosen, cli_run *run)
{
    static const char *const names[] = {"file", "games", "value"};
    pt_split *split = &chosen->split;
    const char *format = cli_given("to") ? pt_table_format_names[chosen->format] : NULL;
    pt_table_style style = cli_table_style(run, format);
    cli_warn_unused_table_options(true, style);
    chosen->parts.threads = (size_t)run->threads;
    chosen->parts.compression_memory = cli_compression_memory(run);
    chosen->parts.memory = (size_t)run->memory / 16;
    size_t memory = (size_t)run->memory - chosen->parts.memory;
    return cli_ok(run) &&
           cli_check(run, pt_table_new(style, names, PT_COUNT(names) - !split->by->count,
                                       &chosen->list, &run->error)) &&
           cli_check(run, pt_parts_new(&chosen->parts, &split->parts, &run->error)) &&
           cli_check(run, pt_game_sorter_start(&split->sorter, memory, (size_t)run->threads,
                                               &run->error));
}

static bool print_list(settings *chosen, cli_run *run)
{
    return cli_check(run, pt_parts_visit(chosen->split.parts, list_part, chosen, &run->error)) &&
           cli_check(run, pt_table_print_end(chosen->list, run->sink, &run->error)) &&
           cli_check(run, pt_sink_prepare(run->sink, &run->error));
}

/* The list is written first, so that a full disk is found while no file has changed. A pipe gets it
 * last: it cannot be full, and its reader may open each part as soon as it has the name. */
static void commit_parts(settings *chosen, cli_run *run)
{
    bool is_pipe = pt_sink_is_pipe(run->sink);
    if ((is_pipe || print_list(chosen, run)) &&
        cli_check(run, pt_parts_commit(chosen->split.parts, &run->error)) && is_pipe)
        print_list(chosen, run);
}

int main(int argc, char **argv)
{
    cli_run run = cli_run_defaults();
    pt_openings openings = {0};
    pt_columns by = {0};
    settings chosen = {.split.by = &by,
                       .parts = {.prefix = "part-",
                                 .context = &chosen,
                                 .watch = cli_remove_on_signal,
                                 .approve = approve_part},
                       .run = &run};
    const cli_group groups[] = {
        {"Options", options, &chosen},
        {NULL, cli_table_options, &run},
        {NULL, cli_field_options, &openings},
        {NULL, cli_memory_options, &run},
        CLI_RUN_GROUPS(&run),
        {0},
    };
    const cli_tool tool = {
        .name = "partie-split",
        .usage = "--every N [OPTION...] [FILE...]\n--size SIZE [OPTION...] [FILE...]\n"
                 "--by FIELDS [OPTION...] [FILE...]",
        .summary = "Divide games into several files (parts), and print a list of the files.",
        .groups = groups,
    };
    chosen.files = cli_parse(&tool, argc, argv);
    check_options(&chosen);
    openings.encoding = run.pipeline.inputs.encoding;
    cli_game_keys_compile(&by, "--by", chosen.by, 0, &openings);
    cli_start(&run, chosen.files);
    cli_warn_unused_openings(openings.is_used);

    const pt_step step = pt_split_step(&chosen.split);
    if (start(&chosen, &run) && cli_process_games(&run, chosen.files, &step) &&
        cli_prepare_side_outputs(&run) &&
        cli_check(&run, pt_split_finish(&chosen.split, &run.error)))
        commit_parts(&chosen, &run);
    pt_sorter_free(chosen.split.sorter.records);
    pt_parts_free(chosen.split.parts);
    pt_table_free(chosen.list);
    pt_columns_free(&by);
    pt_openings_free(&openings);
    return cli_finish(&run, CLI_DONE);
}
