/* The lines above the moves in the move list of a chess server; see server_moves.h. */
#ifndef PT_FORMAT_PRINTED_SERVER_HEADING_H
#define PT_FORMAT_PRINTED_SERVER_HEADING_H

#include "format/reader.h"

/* Takes the next line that is not empty from *TEXT, without the spaces around it. */
pt_text pt_take_filled_line(pt_text *text);

/* TEXT with ordinary spaces in place of the no-break spaces that a web page puts into a table. If
 * TEXT is not ASCII, this is a copy in the arena of GAME. */
pt_text pt_with_plain_spaces(pt_game *game, pt_text text);

/* Whether TEXT starts with the line of the players and the line of the time control. */
bool pt_starts_server_heading(pt_text text);

/* Gives the reader's game the tags of its heading, which is reader->head. */
void pt_read_server_heading(pt_reader *reader);

#endif
