/* Reads the moves, variations, comments and NAGs of a Scid game, and checks that they are legal. */
#ifndef PT_FORMAT_SCID_READ_MOVES_H
#define PT_FORMAT_SCID_READ_MOVES_H

#include "format/reader.h"

void pt_scid_read_moves(pt_reader *reader, pt_needs needs);

#endif
