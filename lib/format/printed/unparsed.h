/* Warns about text that a printed game keeps as a comment but that may be part of a game. The check
 * is independent of how the main line was chosen, so that an unusual layout cannot lose moves or
 * games without a message. */
#ifndef PT_FORMAT_PRINTED_UNPARSED_H
#define PT_FORMAT_PRINTED_UNPARSED_H

#include "format/printed/heading.h"
#include "format/printed/main_line.h"
#include "game/game.h"

/* Checks the text around the moves of LINE for the names of other players, for moves that no note
 * introduces, and for a FEN above the game. */
void pt_report_unparsed(pt_game *game, const pt_heading *heading, const pt_main_line *main_line);

#endif
