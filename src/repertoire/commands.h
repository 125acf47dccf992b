/* The commands of partie-repertoire, and what they share. */
#ifndef REPERTOIRE_COMMANDS_H
#define REPERTOIRE_COMMANDS_H

#include "common/tool.h"
#include "repertoire/graph.h"

typedef struct repertoire_job {
    cli_run run;
    pt_repertoire repertoire;
    unsigned format; /* --to */
    pt_table *table;
    pt_buffer texts[2]; /* for the cells of one row */
} repertoire_job;

/* Rows for groups whose settings are a repertoire_job. */
extern const cli_option repertoire_side_options[];  /* --side */
extern const cli_option repertoire_table_options[]; /* --to */

/* clang-format off */
#define REPERTOIRE_COMMON_GROUPS(job)                                                              \
    CLI_RUN_GROUPS(&(job)->run), {NULL, repertoire_table_options, (job)},                          \
    {NULL, cli_table_options, &(job)->run}, {NULL, cli_memory_options, &(job)->run}
/* clang-format on */

int repertoire_gaps(int argc, char **argv);
int repertoire_deviations(int argc, char **argv);
int repertoire_check(int argc, char **argv);
int repertoire_cards(int argc, char **argv);

/* Opens the outputs, and reads the repertoire, which is the first of OPERANDS. Exits if that or
 * --side is missing. Returns whether all of it was read. */
bool repertoire_start(repertoire_job *job, cli_strings operands);

/* The format that --to has chosen from pt_table_format_names, or NULL. */
const char *repertoire_table_format(const repertoire_job *job);

/* These return cli_ok. Printing a row empties job->texts. */
bool repertoire_open_table(repertoire_job *job, const char *format, const char *const *names,
                           size_t count);
bool repertoire_print_row(repertoire_job *job, const pt_cell *cells);

/* Ends the table, frees what JOB owns, and returns the exit status. */
int repertoire_finish(repertoire_job *job, cli_exit answer);

#endif
