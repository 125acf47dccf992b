/* The selection options, and lists of fields, for every tool that takes them:
 *
 *     cli_selection selection = cli_selection_defaults();
 *     const cli_group groups[] = {CLI_SELECTION_GROUPS(&selection), CLI_RUN_GROUPS(&run), {0}};
 *     cli_strings files = cli_parse(&tool, argc, argv);
 *     cli_resolve_options(&run);
 *     cli_selection_compile(&selection, &run);
 *     cli_columns_compile(&columns, "--by", chosen.by, 0, &selection.openings);
 *     cli_start(&run, files);
 *
 * Compile before cli_start, so that a usage error leaves no output behind. */
#ifndef CLI_SELECTION_H
#define CLI_SELECTION_H

#include "common/tool.h"
#include "select/columns.h"
#include "select/selection.h"

typedef struct cli_selection {
    /* From the options. */
    cli_strings values[PT_CRITERIA];
    cli_strings files, name_maps;
    const char *spelling_file;
    bool either_color, mirror, shift, variations, lists_motifs;
    uint64_t min_plies;
    cli_range plies;
    pt_openings openings;

    bool has_own_position; /* the tool searches for a position itself, so --variations has a use */
    pt_selection *compiled;
    bool may_stop_early; /* set by a tool that may not test all games, so counts would be wrong */
} cli_selection;

/* The selection options. The settings of their group must be a cli_selection. */
extern const cli_option cli_selection_options[];

/* --openings and --list-fields. The settings of their group must be a pt_openings. A tool that
 * takes fields but no selection uses only these. */
extern const cli_option cli_field_options[];

/* clang-format off */
#define CLI_SELECTION_GROUPS(selection)                                                            \
    {"Selection", cli_selection_options, (selection)},                                             \
    {NULL, cli_field_options, &(selection)->openings}
/* clang-format on */

/* As the FIRST of a range of plies, this means only the last ply. */
#define CLI_LAST_PLY UINT64_MAX

/* Reads the argument of a --ply: N, A..B or "last". */
pt_status cli_read_plies(const char *text, cli_range *plies, pt_error *error);

cli_selection cli_selection_defaults(void);

/* Sets selection->compiled, or exits with an error message. Call it after cli_settle. SELECTION
 * must not be moved afterwards. */
void cli_selection_compile(cli_selection *selection, const cli_run *run);

/* Warns if --openings was given although the names are not needed. Pass pt_openings' IS_USED, after
 * all selections and fields have been compiled. */
void cli_warn_unused_openings(bool are_used);

/* Prints the notes on players' names that the search left out, and frees SELECTION. */
void cli_selection_free(cli_selection *selection);

/* Adds the LISTS that were given to OPTION, as pt_columns_add does, or exits with an error
 * message. */
void cli_columns_compile(pt_columns *columns, const char *option, cli_strings lists, unsigned flags,
                         pt_openings *openings);

/* The same, but rejects fields of a ply, for options that need one value for each game. */
void cli_game_keys_compile(pt_columns *keys, const char *option, cli_strings lists, unsigned flags,
                           pt_openings *openings);

/* The end_worker of a step whose worker is a pt_evaluator. */
pt_status cli_free_evaluator(void *context, void *evaluator, pt_error *error);

#endif
