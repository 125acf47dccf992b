/* Reads what comes before the moves of a ChessBase game: its encoding mode and start position. */
#ifndef PT_FORMAT_CHESSBASE_START_H
#define PT_FORMAT_CHESSBASE_START_H

#include "format/chessbase/record.h"

/* A record of the .cbg file starts with a byte of flags and three bytes of size. */
enum {
    PT_CB_MOVES_HEAD_SIZE = 4,
    PT_CB_HAS_SETUP = 0x40,
    PT_CB_MODE_BITS = 0x3f,
    PT_CB_FIRST_CHESS960_MODE = 10
};

bool pt_cb_is_known_mode(unsigned mode);

/* Takes the head and the start position from BYTES. Returns NULL, or what is wrong. */
const char *pt_cb_read_start(pt_cursor *bytes, pt_position *start);

/* Adds the tags of the start position to GAME, if MOVES has a valid one that is not the usual. */
void pt_cb_read_start_tags(pt_text moves, pt_game *game);

#endif
