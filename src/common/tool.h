/* The frame that every tool shares: the common options, the outputs, the messages about games and
 * inputs, and the exit status. A typical main function is:
 *
 *     cli_run run = cli_run_defaults();
 *     const cli_group groups[] = {{"Options", rows, &chosen}, CLI_RUN_GROUPS(&run), {0}};
 *     cli_strings files = cli_parse(&tool, argc, argv);
 *     cli_start(&run, files);
 *     cli_process_games(&run, files, &step);
 *     return cli_finish(&run, CLI_DONE);
 *
 * The first failure is kept in STATUS, and makes the later calls do nothing. */
#ifndef CLI_TOOL_H
#define CLI_TOOL_H

#include "common/message.h"
#include "common/options.h"
#include "format/table/table.h"
#include "io/sink.h"
#include "pipeline/pipeline.h"

/* A further file of an output that consists of several. The tool opens it with cli_open_output, and
 * cli_finish puts it in place together with the main output. */
typedef struct cli_companion {
    pt_buffer path;
    pt_sink *sink; /* or NULL */
} cli_companion;

typedef struct cli_run {
    /* From the options. */
    const char *output;
    const char *start_text;
    const char *rejects_path;
    const char *tally_path;
    uint64_t threads;
    uint64_t memory;
    bool skip_broken, progress, quiet, no_header, raw;
    cli_color color;
    pt_pipeline pipeline; /* a tool may adjust it before cli_process_games */

    /* For the tool to set. */
    bool messages_are_output; /* messages about games go to SINK, as in check */
    bool judges_games;        /* broken games do not cause CLI_BROKEN, as in check */
    bool rewrites_input;      /* the output can hold all that an input has, so -o may name one */
    bool omits_games;         /* a selection left games out, so -o may not name an input */
    bool has_unwritten_games; /* the format could not hold some games, which causes CLI_BROKEN */
    cli_companion companions[2];

    /* For the tool to read. */
    pt_sink *sink;
    pt_totals totals;
    pt_status status;
    pt_error error;

    /* The rest is set by tool.c and in_place.c. */
    pt_position start;
    pt_sink *rejects, *tally, *log;
    pt_buffer escaped;
    bool on_terminal;
    const char *replaced_input; /* the operand that the output replaces, or NULL */
    uint64_t replaced_games;    /* how many games were read from it */
    bool has_unsure_encoding;   /* its encoding was detected, but not with certainty */
    bool wrote_utf8;            /* the output that replaces it has non-ASCII UTF-8 */
} cli_run;

/* Rows for groups whose settings are a cli_run. */
extern const cli_option cli_notation_options[]; /* --lang --variant --start */
extern const cli_option cli_input_options[];    /* --from --encoding --shard --tally -j */
extern const cli_option cli_broken_options[];   /* --skip-broken --keep-broken --rejects */
extern const cli_option cli_memory_options[];   /* --memory */
extern const cli_option cli_output_options[];   /* -o */
extern const cli_option cli_table_options[];    /* --no-header --raw */
extern const cli_option cli_message_options[];  /* --progress -q --color */

/* clang-format off */
#define CLI_INPUT_GROUPS(run)                                                                      \
    {"Input", cli_input_options, (run)}, {NULL, cli_notation_options, (run)},                      \
    {NULL, cli_broken_options, (run)}
#define CLI_OUTPUT_GROUPS(run)                                                                     \
    {"Output and messages", cli_output_options, (run)}, {NULL, cli_message_options, (run)}
#define CLI_RUN_GROUPS(run) CLI_INPUT_GROUPS(run), CLI_OUTPUT_GROUPS(run)
/* clang-format on */

cli_run cli_run_defaults(void);

/* Checks the options, exiting on a usage error, and opens the outputs. INPUTS are the operands that
 * name files; no output may replace them by mistake. RUN must not be moved or copied afterwards. */
void cli_start(cli_run *run, cli_strings inputs);

/* The first half of cli_start, for a tool that needs the read options before it opens its output.
 */
void cli_resolve_options(cli_run *run);

/* Parses the position TEXT and then the moves PLAY into GAME; either may be NULL. Exits on an
 * error, with a message that starts with WHAT, such as "--start". */
void cli_read_position(const cli_run *run, const char *what, const char *text, const char *play,
                       pt_game *game);

/* Runs STEP on the games of FILES, or of standard input if there are none. It may be called
 * more than once. Returns cli_ok. */
bool cli_process_games(cli_run *run, cli_strings files, const pt_step *step);

/* Writes to the output. On a terminal, control characters but tab and newline are shown as escapes.
 * RUN is a cli_run, so that this serves as a callback. */
pt_status cli_write(void *run, pt_text text, pt_error *error);

/* The same for SINK, which is any of the run's outputs. */
pt_status cli_write_to(cli_run *run, pt_sink *sink, pt_text text, pt_error *error);

/* Writes BUFFER, checks that it has not run out of memory, and empties it. Returns cli_ok. */
bool cli_write_buffer(cli_run *run, pt_buffer *buffer);

/* The table style for FORMAT, one of pt_table_format_names, or NULL for what suits the output. */
pt_table_style cli_table_style(const cli_run *run, const char *format);

/* Opens an output besides the run's own, unless PATH is NULL. Returns cli_ok. */
bool cli_open_output(cli_run *run, const char *path, pt_sink **sink);

/* How much memory the threads may take that decompress the input, or compress an output. */
uint64_t cli_compression_memory(const cli_run *run);

/* Whether the output is to be coloured. */
bool cli_output_has_color(const cli_run *run);

/* Records STATUS, whose message is in run->error, unless RUN has already failed. Returns cli_ok. */
bool cli_check(cli_run *run, pt_status status);

/* Whether the work can go on. */
static inline bool cli_ok(const cli_run *run)
{
    return run->status == PT_OK;
}

/* Whether cli_finish would put the output in place: nothing failed, and all input was read. */
bool cli_is_complete(const cli_run *run);

/* Writes and flushes --tally, --log and --rejects, but does not rename them yet. A tool calls this
 * before it changes other files, so that a write error comes first. Afterwards only the main output
 * can be written. Returns cli_is_complete. */
bool cli_prepare_side_outputs(cli_run *run);

/* Closes all outputs, and leaves their files as they were. */
void cli_discard_outputs(cli_run *run);

/* Puts the output in place or discards it, reports the number of broken games, and frees what RUN
 * owns. Returns the exit status: CLI_ERROR or CLI_BROKEN if one applies, and otherwise ANSWER. */
int cli_finish(cli_run *run, cli_exit answer);

#endif
