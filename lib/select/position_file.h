/* Reads the file of --positions: a list with one position on each line, or a table with a column of
 * positions. */
#ifndef PT_SELECT_POSITION_FILE_H
#define PT_SELECT_POSITION_FILE_H

#include "base/status.h"
#include "base/text.h"

/* Gets the text of one position, which pt_position_parse can read. */
typedef pt_status pt_position_fn(void *context, pt_text position, pt_error *error);

/* Calls ADD for each position of PATH. ENCODING may be NULL. It is an error if there is none. Every
 * error names the file, and those of ADD get the line too. */
pt_status pt_position_file_read(const char *path, const char *encoding, pt_position_fn *add,
                                void *context, pt_error *error);

#endif
