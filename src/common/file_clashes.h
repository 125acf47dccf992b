/* Stops a tool from overwriting a file that the same command also reads or writes. Files are
 * compared by device and inode, so links and other spellings of a path are found too. */
#ifndef CLI_FILE_CLASHES_H
#define CLI_FILE_CLASHES_H

#include "common/options.h"

/* Exits with a usage error if an output (an option's file, or standard output) is the same file as
 * another output or as an input (an option's file, one of INPUTS, or standard input).
 *
 * OUTPUT is the main output, or NULL. If REWRITES is true, OUTPUT may replace one of INPUTS, unless
 * that is a database. Returns the input that it replaces ("-" for standard input), or NULL. */
const char *cli_check_file_clashes(const char *output, bool rewrites, cli_strings inputs);

/* Whether PATH, which may not exist yet, is one of the inputs or outputs of the command. */
bool cli_file_is_in_use(const char *path, cli_strings inputs);

/* Whether A and B name the same file, which need not exist yet. */
bool cli_is_same_file(const char *a, const char *b);

#endif
