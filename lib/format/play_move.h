/* Plays single moves for formats that give each move as a separate piece of text, and so need no
 * movetext parser. The moves are played on reader->lines, which the caller has started. */
#ifndef PT_FORMAT_PLAY_MOVE_H
#define PT_FORMAT_PLAY_MOVE_H

#include "format/reader.h"

/* Adds the move that TEXT names, in English SAN or in UCI, to the innermost open line. If there is
 * no such move, it reports an error and returns false. */
bool pt_reader_play(pt_reader *reader, pt_text text);

/* Starts a variation on the last move. If it cannot, it reports an error and returns false. */
bool pt_reader_open_variation(pt_reader *reader);

void pt_reader_close_variation(pt_reader *reader);

#endif
