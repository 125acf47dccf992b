/* Signal handling, so that a tool leaves no temporary file behind when a signal ends it. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdbool.h>

/* Ignores SIGPIPE and SIGXFSZ, so that a closed pipe and a file past its size limit are failed
 * writes, after which a tool cleans up as usual. Also keeps files from taking the numbers of
 * closed standard descriptors. cli_parse() calls this. */
void cli_signals_init(void);

/* Makes SIGINT, SIGTERM and SIGHUP remove the file PATH before they end the process. PATH is
 * copied; NULL is ignored. False if memory ran out. Any thread may call these. */
bool cli_remove_on_signal(const char *path);

/* Undoes that, once the file is in place or gone. */
void cli_keep_on_signal(const char *path);

/* Delays those three signals until it is called with HOLD false. No other thread may be running. */
void cli_hold_signals(bool hold);

#endif
