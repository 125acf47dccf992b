/* --batch: a question a line on standard input, and one flushed line in answer to each. */
#ifndef CLI_BATCH_MODE_H
#define CLI_BATCH_MODE_H

#include "common/tool.h"

/* Appends the answer to LINE, with its newline, or says in ERROR why LINE is bad. Trouble that must
 * end the run goes to cli_check. */
typedef pt_status cli_answer(void *context, pt_text line, pt_buffer *out, pt_error *error);

/* A bad line gets {"error":...} and a note, and makes the result CLI_BROKEN. */
cli_exit cli_batch(cli_run *run, cli_answer *answer, void *context);

#endif
