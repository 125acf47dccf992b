/* Reads the file of --positions: a list with one position on each line, a table with a column of
 * positions, or PGN. */
#ifndef PT_SELECT_POSITION_FILE_H
#define PT_SELECT_POSITION_FILE_H

#include "format/lines/position_argument.h"

/* Appends the positions of PATH to LIST. Those of PGN are the ends of its lines. ENCODING and
 * OPTIONS may be NULL. It is an error if there is no position. Every error names the file. */
pt_status pt_position_file_read(const char *path, const char *encoding,
                                const pt_read_options *options, pt_position_list *list,
                                pt_error *error);

#endif
