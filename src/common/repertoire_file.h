/* Reads a repertoire from a file, for the tools that take one. */
#ifndef CLI_REPERTOIRE_FILE_H
#define CLI_REPERTOIRE_FILE_H

#include "common/tool.h"
#include "repertoire/graph.h"

/* Exits with a usage error unless the option --side was given. */
void cli_require_side(void);

/* Reads the games of PATH into REPERTOIRE, whose side is set, and connects it. RUN must have been
 * started. Returns whether all of the file was read. */
bool cli_read_repertoire(cli_run *run, const char *path, pt_repertoire *repertoire);

#endif
