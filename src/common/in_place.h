/* Checks for a run whose output replaces one of its inputs, as in "sort a.pgn -o a.pgn": nothing
 * that the input held may be lost. io/atomic_file.h protects the file itself against other writers
 * and lost permissions. */
#ifndef CLI_IN_PLACE_H
#define CLI_IN_PLACE_H

#include "common/tool.h"

/* Makes the checks that need no game. Call it once the output is open. */
void cli_in_place_start(cli_run *run);

/* The pipeline's after_batch callback; CONTEXT is a cli_run. It fails if BATCH comes from the
 * replaced input and has content that OUTPUT lacks. */
pt_status cli_in_place_check_batch(void *context, const pt_batch *batch, uint64_t first_line,
                                   pt_text output, pt_error *error);

/* Call it with all output, whole games at a time. It records whether text was re-encoded. */
void cli_in_place_check_output(cli_run *run, pt_text games);

/* Returns the reason why the output so far may not replace the input, or NULL. */
const char *cli_in_place_refusal(const cli_run *run);

/* Fails RUN if the complete output may not replace the input. */
void cli_in_place_finish(cli_run *run);

#endif
