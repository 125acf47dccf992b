/* The output of every tool that writes games: --to and the options that shape each format. */
#ifndef CLI_GAME_OUTPUT_H
#define CLI_GAME_OUTPUT_H

#include "base/distinct.h"
#include "common/selection.h"
#include "format/pgn/write.h"

typedef struct cli_game_output {
    /* From the options. */
    unsigned format; /* an index of cli_game_formats */
    pt_pgn_layout layout;
    uint64_t width;
    cli_strings fields;
    cli_range plies; /* of positions and of rows; FIRST is CLI_LAST_PLY for the last one alone */
    bool unique;

    /* For the tool to set: positions and rows are then those of its hits, if it has any. */
    const pt_selection *selection;

    pt_columns columns;
    bool skips_start; /* rows begin with the first move, as no --ply says otherwise */
    cli_run *run;
    pt_table *table;
    bool awaits_layout;
    pt_distinct *seen;
} cli_game_output;

/* The words of --to. */
extern const char *const cli_game_formats[];

/* Rows for groups whose settings are a cli_game_output. */
extern const cli_option
    cli_format_options[]; /* --to --fields --notation --to-lang --ascii --width */
extern const cli_option cli_position_options[]; /* --ply --unique */

cli_game_output cli_game_output_defaults(void);

/* Compiles --fields. Exits on a fault, or if the options contradict each other. OPENINGS must
 * outlive OUTPUT. Call it before cli_start. */
void cli_game_output_compile(cli_game_output *output, pt_openings *openings);

/* These warn of --no-header and --raw, and of --notation, --to-lang and --ascii, where the output
 * does not use them. WRITES_PIECES says that it has piece letters outside moves. */
void cli_warn_unused_table_options(bool is_table, pt_table_style style);
void cli_warn_unused_style_options(bool writes_moves, bool writes_pieces, const pt_style *style);

/* Warns of the options that the format does not use, and writes what it has before its games. */
void cli_game_output_start(cli_game_output *output, cli_run *run);

/* What the format needs of a game, and whether it can show one whose start is unknown. */
pt_needs cli_game_output_needs(const cli_game_output *output);
bool cli_game_output_takes_unplayable(const cli_game_output *output);

/* Whether the format has a line for each ply, and whether it shows comments and variations. */
bool cli_game_output_is_per_ply(const cli_game_output *output);
bool cli_game_output_has_annotations(const cli_game_output *output);

/* Whether the format is PGN, in any notation, and whether it is EPD. */
bool cli_game_output_is_pgn(const cli_game_output *output);
bool cli_game_output_is_epd(const cli_game_output *output);

/* The plies of GAME that --ply leaves. */
cli_range cli_game_output_plies(const cli_game_output *output, const pt_game *game);

/* Appends GAME, of which enough has been read, to job->out. EVALUATOR has been started on it.
 * Safe on any thread. */
pt_status cli_game_output_format(const cli_game_output *output, pt_job *job, pt_game *game,
                                 pt_evaluator *evaluator);

/* Whether what cli_game_output_format makes can go to cli_write as it is. If not, it goes to
 * cli_game_output_put, in order; that is right in any case. */
bool cli_game_output_is_direct(const cli_game_output *output);
pt_status cli_game_output_put(cli_game_output *output, pt_text formatted, pt_error *error);

/* Writes what is held back, and frees OUTPUT's parts. */
void cli_game_output_end(cli_game_output *output);

#endif
