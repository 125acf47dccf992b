/* Keeps a tool from writing over a file that it was also given for something else. */
#ifndef CLI_FILE_CLASHES_H
#define CLI_FILE_CLASHES_H

#include "common/options.h"

/* Holds every output that an option names, and standard output, against the other outputs and all
 * that is read: the options' files, the operands INPUTS and standard input. Exits on a clash.
 *
 * OUTPUT is the main output, or NULL. If it REWRITES its input, it may replace one of INPUTS that
 * is no database; the result is that operand ("-" for standard input), or else NULL. */
const char *cli_check_file_clashes(const char *output, bool rewrites, cli_strings inputs);

/* Whether PATH, which may not exist yet, is one of those files. */
bool cli_file_is_in_use(const char *path, cli_strings inputs);

/* Whether two inputs are one file, or would be if it were made. */
bool cli_is_same_file(const char *a, const char *b);

#endif
