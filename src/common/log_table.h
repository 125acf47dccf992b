/* The table that --log writes, in which uniq and repair list their changes. */
#ifndef CLI_LOG_TABLE_H
#define CLI_LOG_TABLE_H

#include "common/tool.h"

/* A zeroed cli_log means that --log was not given. */
typedef struct cli_log {
    pt_sink *sink; /* the run owns it */
    pt_table *table;
} cli_log;

/* Does nothing if PATH is NULL. Call it after cli_start. */
void cli_log_open(cli_log *log, cli_run *run, const char *path, const char *const *columns,
                  size_t count);

/* Ends the table. cli_finish puts the file in place together with the other outputs. */
void cli_log_close(cli_log *log, cli_run *run);

#endif
