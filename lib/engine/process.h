/* A child process that is spoken to in lines of text. It is started without a shell, and neither it
 * nor its own children outlive this process, even if that is killed. The caller must ignore
 * SIGPIPE. */
#ifndef PT_ENGINE_PROCESS_H
#define PT_ENGINE_PROCESS_H

#include <sys/types.h>

#include "base/buffer.h"
#include "base/status.h"

/* The status of every fault of an engine: it crashed, hung, or broke the protocol. */
#define PT_ERR_ENGINE PT_ERR_FORMAT

/* All zeros is a process that is not running. */
typedef struct pt_process {
    pid_t pid, watchdog;
    int input, output, errors; /* our ends of its standard streams */
    int watchdog_pipe;

    pt_buffer received; /* from TAKEN on, it has not been returned as a line yet */
    size_t taken;
    char last_error[160]; /* the last line on its standard error */

    /* These limit the answer to the last pt_process_send. */
    double seconds, deadline;
    size_t answer_size;
} pt_process;

pt_status pt_process_start(pt_process *process, const char *path, pt_error *error);

/* Sends LINES, and allows SECONDS for the whole answer.
 *
 * This and the next function fail with PT_ERR_ENGINE if the process ends, is too slow, or prints
 * without end. The message lacks its subject: "crashed with signal 11". */
pt_status pt_process_send(pt_process *process, pt_text lines, double seconds, pt_error *error);

/* Waits for the next line, which is valid until the next call. */
pt_status pt_process_read_line(pt_process *process, pt_text *line, pt_error *error);

/* Closes the input of PROCESS, gives it SECONDS to end, and then kills it. It need not be running.
 */
void pt_process_stop(pt_process *process, double seconds);

#endif
