/* Turns the header of a ChessBase game into the tags that ChessBase writes in its own PGN. */
#ifndef PT_FORMAT_CHESSBASE_TAGS_H
#define PT_FORMAT_CHESSBASE_TAGS_H

#include "format/chessbase/record.h"

/* Sets the result and the tags of GAME, which has none, except those of the start position. */
void pt_cb_read_tags(const pt_cb_record *record, pt_game *game);

/* Writes a time as H:MM:SS at TO, which has room for PT_CB_TIME_SIZE bytes. Returns the end. */
char *pt_cb_write_time(char *to, uint32_t seconds);

enum {
    PT_CB_TIME_SIZE = 32
};

#endif
