/* Printed records: games with no tags, as books and newspapers set them. */
#ifndef PT_FORMAT_PRINTED_PRINTED_H
#define PT_FORMAT_PRINTED_PRINTED_H

#include "format/reader.h"

extern const pt_format pt_format_printed;

/* The better of the two for a file that begins with HEAD. If HEAD is all preface, it is a format
 * that leaves each batch with one of the two as it splits it. */
const pt_format *pt_printed_or_pgn(pt_text head);

/* A record's head is its heading, and its movetext starts with the first move. */
void pt_printed_split(pt_batch *batch);

#endif
