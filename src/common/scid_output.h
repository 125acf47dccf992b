/* The output for --to scid: the three files of a database, and the messages about what they could
 * not hold. */
#ifndef CLI_SCID_OUTPUT_H
#define CLI_SCID_OUTPUT_H

#include "common/tool.h"

typedef struct cli_scid_output cli_scid_output;

/* Opens the files beside the run's output, after cli_start. Returns NULL if the run has failed. */
cli_scid_output *cli_scid_output_start(cli_run *run);

/* Adds the games in ENCODED, which come from pt_scid_encode. */
pt_status cli_scid_output_put(cli_scid_output *output, pt_text encoded, pt_error *error);

/* Finishes the files, which cli_finish then puts in place, and frees OUTPUT. It may be NULL. */
void cli_scid_output_end(cli_scid_output *output);

#endif
