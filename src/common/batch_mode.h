/* The --batch mode of pos and query: each line of standard input is a question, and gets one line
 * in answer. The answers are flushed before more input is read, so that another program can wait
 * for them. */
#ifndef CLI_BATCH_MODE_H
#define CLI_BATCH_MODE_H

#include "common/tool.h"

/* Appends the answer to LINE, with its newline, or says in ERROR why LINE is invalid. For an
 * error that must end the run, call cli_check. */
typedef pt_status cli_answer(void *context, pt_text line, pt_buffer *out, pt_error *error);

/* Ends a group of answers to lines that had all arrived before the first was answered. It is called
 * before anything that may block, and at least every few milliseconds. */
typedef void cli_end_group(void *context);

/* An invalid line is answered with {"error":...} and a note, and makes the result CLI_BROKEN.
 * END_GROUP may be NULL. */
cli_exit cli_batch(cli_run *run, cli_answer *answer, cli_end_group *end_group, void *context);

#endif
