/* The --batch mode of pos and query: each line of standard input is a question, and gets one line
 * in answer. The answer is flushed at once, so that another program can wait for it. */
#ifndef CLI_BATCH_MODE_H
#define CLI_BATCH_MODE_H

#include "common/tool.h"

/* Appends the answer to LINE, with its newline, or says in ERROR why LINE is invalid. For an
 * error that must end the run, call cli_check. */
typedef pt_status cli_answer(void *context, pt_text line, pt_buffer *out, pt_error *error);

/* An invalid line is answered with {"error":...} and a note, and makes the result CLI_BROKEN. */
cli_exit cli_batch(cli_run *run, cli_answer *answer, void *context);

#endif
