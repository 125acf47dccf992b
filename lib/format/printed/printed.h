/* Printed records: games with no tags, as books and newspapers print them. */
#ifndef PT_FORMAT_PRINTED_PRINTED_H
#define PT_FORMAT_PRINTED_PRINTED_H

#include "format/reader.h"

extern const pt_format pt_format_printed;

/* Returns the format that reads HEAD better. If CAN_GROW and neither finds a game, it is NULL. */
const pt_format *pt_printed_or_pgn(pt_text head, bool can_grow);

/* In each record, the head is the game's heading, and the movetext starts at the first move. */
void pt_printed_split(pt_batch *batch);

#endif
