/* What sort, uniq and split have in common. */
#ifndef CLI_CURATION_H
#define CLI_CURATION_H

#include "common/selection.h"

/* As cli_columns_compile, for values that a game has just one of. */
void cli_game_keys_compile(pt_columns *keys, const char *option, cli_strings lists, unsigned flags,
                           pt_openings *openings);

/* Whether PATH names a file that one of FILES names too, where "-" is standard input. Items may be
 * NULL. A device or a pipe is among none. */
bool cli_is_among(const char *path, cli_strings files);

/* Opens an output besides the run's own. Returns cli_ok. */
bool cli_open_side_output(cli_run *run, const char *path, pt_sink **sink);

/* The end_worker of a step whose worker is a pt_evaluator. */
pt_status cli_free_evaluator(void *context, void *evaluator, pt_error *error);

#endif
