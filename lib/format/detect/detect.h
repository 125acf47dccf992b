/* The table of text formats: their names for --from, and how a file's format is detected. */
#ifndef PT_FORMAT_DETECT_DETECT_H
#define PT_FORMAT_DETECT_DETECT_H

#include "format/reader.h"

/* The format of a file that starts with HEAD. If more of the file can be had (CAN_GROW), and HEAD
 * shows no game in any format, it returns NULL. */
const pt_format *pt_format_try_detect(pt_text head, bool can_grow);

static inline const pt_format *pt_format_detect(pt_text text)
{
    return pt_format_try_detect(text, false);
}

/* The values of --from, with NULL at the end, and the format of each. */
extern const char *const pt_format_names[];
const pt_format *pt_format_named(size_t index);

#endif
