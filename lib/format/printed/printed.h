/* Printed records: games with no tags, as books and newspapers set them. */
#ifndef PT_FORMAT_PRINTED_PRINTED_H
#define PT_FORMAT_PRINTED_PRINTED_H

#include "format/reader.h"

extern const pt_format pt_format_printed;

/* Whether a file that begins with HEAD is better read as print than as PGN. */
bool pt_printed_recognise(pt_text head);

/* A record's head is its heading, and its movetext starts with the first move. */
void pt_printed_split(pt_batch *batch);

#endif
