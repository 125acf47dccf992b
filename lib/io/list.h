/* Small files that an option names: lists of positions, names or openings. */
#ifndef PT_IO_LIST_H
#define PT_IO_LIST_H

#include "base/buffer.h"
#include "base/status.h"

/* Appends the lines of PATH to TEXT as UTF-8, each ended by a newline, however they were saved.
 * ENCODING is that of --encoding, or NULL. A file of more than LIMIT bytes is PT_ERR_LIMIT. */
pt_status pt_list_load(const char *path, const char *encoding, size_t limit, pt_buffer *text,
                       pt_error *error);

#endif
