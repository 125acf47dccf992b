/* The guard for a run whose output replaces one of its inputs: the output must hold all that the
 * input held. io/target.h guards the file itself, against other writers and lost permissions. */
#ifndef CLI_IN_PLACE_H
#define CLI_IN_PLACE_H

#include "common/tool.h"

/* Refuses what is known before any game is read. Call it once the output is open. */
void cli_in_place_start(cli_run *run);

/* The pipeline's audit, whose context is a cli_run: fails on a batch of the replaced input that has
 * content which the output would lack. */
pt_status cli_in_place_check_batch(void *context, const pt_batch *batch, uint64_t first_line,
                                   pt_text output, pt_error *error);

/* Sees each piece of the output, which is one or more whole games. */
void cli_in_place_check_output(cli_run *run, pt_text games);

/* Why the output, as it stands, may not replace the input; or NULL. */
const char *cli_in_place_refusal(const cli_run *run);

/* Fails RUN if the complete output may not replace the input. */
void cli_in_place_finish(cli_run *run);

#endif
