/* Finds the Scid games in a batch, and reads their tags. */
#ifndef PT_FORMAT_SCID_READ_TAGS_H
#define PT_FORMAT_SCID_READ_TAGS_H

#include "format/reader.h"

void pt_scid_split(pt_batch *batch);

/* This also sets reader->movetext to the moves and comments of the record. The game has a FEN tag
 * only if the record has a start position. */
void pt_scid_read_tags(pt_reader *reader);

#endif
