/* The output of the tools that write games: --to and the options of each format. A tool calls
 * cli_game_output_compile, cli_start and cli_game_output_start, then _format and _put for each
 * game, and at last cli_game_output_end. */
#ifndef CLI_GAME_OUTPUT_H
#define CLI_GAME_OUTPUT_H

#include "base/distinct.h"
#include "common/paper_output.h"
#include "common/scid_output.h"
#include "common/selection.h"
#include "format/pgn/write.h"

typedef struct cli_game_output {
    /* From the options. */
    unsigned format; /* an index of cli_game_formats */
    pt_pgn_layout layout;
    unsigned arrangement; /* --layout */
    uint64_t width;
    cli_strings fields;
    cli_range plies; /* --ply; FIRST is CLI_LAST_PLY for "last" */
    bool unique;
    unsigned opcodes; /* PT_OPCODE_ bits */
    cli_paper_output paper;

    /* The tool may set this. If it tests plies, only the matching plies get positions or rows. */
    const pt_selection *selection;
    bool starts_at_match; /* the tool has made each game start at the position to show */

    pt_columns columns;
    bool skips_start; /* without --ply, rows begin at the first move and not at ply 0 */
    cli_run *run;
    pt_table *table;
    bool awaits_layout; /* the table needs its column widths before it prints a row */
    pt_distinct *seen;  /* for --unique */
    cli_scid_output *scid;
} cli_game_output;

/* The words of --to. */
extern const char *const cli_game_formats[];

/* Rows for groups whose settings are a cli_game_output. */
extern const cli_option cli_format_options[];   /* --to --fields, and the style of the output */
extern const cli_option cli_position_options[]; /* --ply --unique --opcodes */

cli_game_output cli_game_output_defaults(void);

/* Compiles --fields. Exits on an error, or if the options contradict each other. OPENINGS must
 * outlive OUTPUT. Call it before cli_start. */
void cli_game_output_compile(cli_game_output *output, pt_openings *openings);

/* These warn of --no-header and --raw, and of --notation, --to-lang and --ascii, where the output
 * does not use them. WRITES_PIECES says that it has piece letters outside moves. */
void cli_warn_unused_table_options(bool is_table, pt_table_style style);
void cli_warn_unused_style_options(bool writes_moves, bool writes_pieces, const pt_style *style);

/* Warns of the options that the format does not use, and writes the header, if it has one. */
void cli_game_output_start(cli_game_output *output, cli_run *run);

/* What the format needs of a game, and whether it can show one whose start is unknown. */
pt_needs cli_game_output_needs(const cli_game_output *output);
bool cli_game_output_takes_unplayable(const cli_game_output *output);

/* Whether the format has a line for each ply, and whether it shows comments and variations. */
bool cli_game_output_is_per_ply(const cli_game_output *output);
bool cli_game_output_has_annotations(const cli_game_output *output);

/* Whether the format is PGN in any notation, EPD, or a worksheet. */
bool cli_game_output_is_pgn(const cli_game_output *output);
bool cli_game_output_is_epd(const cli_game_output *output);
bool cli_game_output_is_worksheet(const cli_game_output *output);

/* The plies of GAME that --ply leaves. */
cli_range cli_game_output_plies(const cli_game_output *output, const pt_game *game);

/* Appends GAME to job->out, on any thread. The caller has read what cli_game_output_needs says,
 * and has started EVALUATOR on the game. */
pt_status cli_game_output_format(const cli_game_output *output, pt_job *job, pt_game *game,
                                 pt_evaluator *evaluator);

/* Pass each formatted game to cli_game_output_put, in input order. If the output is direct, that
 * only calls cli_write, so the tool may let the pipeline write whole batches instead. */
bool cli_game_output_is_direct(const cli_game_output *output);
pt_status cli_game_output_put(cli_game_output *output, pt_text formatted, pt_error *error);

/* Writes the buffered rows and the footer, and frees what OUTPUT owns. */
void cli_game_output_end(cli_game_output *output);

#endif
