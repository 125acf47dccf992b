/* The kinds of text that hold games, and how one is told from another. */
#ifndef PT_FORMAT_DETECT_H
#define PT_FORMAT_DETECT_H

#include "format/reader.h"

/* How much of a file decides its kind. */
#define PT_HEAD_SIZE (64 << 10)

/* The kind of a file that begins with HEAD. */
const pt_format *pt_format_detect(pt_text head);

/* The words of --from, with NULL at the end, and the format of each. */
extern const char *const pt_format_names[];
const pt_format *pt_format_named(size_t index);

#endif
