#include "common/log_table.h"

void cli_log_open(cli_log *log, cli_run *run, const char *path, const char *const *columns,
                  size_t count)
{
    if (!path)
        return;
    if (strcmp(path, "-") == 0 && strcmp(run->output ? run->output : "-", "-") == 0)
        cli_check(run, pt_fail(&run->error, PT_ERR_USAGE, "--log - needs -o FILE for the games"));
    if (!cli_open_output(run, path, &run->log))
        return;
    log->sink = run->log;
    cli_check(
        run, pt_table_new(pt_table_style_for(log->sink), columns, count, &log->table, &run->error));
}

void cli_log_close(cli_log *log, cli_run *run)
{
    if (log->table && cli_is_complete(run))
        cli_check(run, pt_table_print_end(log->table, log->sink, &run->error));
    pt_table_free(log->table);
}
