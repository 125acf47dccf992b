/* A last look at the text that a printed game keeps as comments. It does not rely on how the main
 * line was chosen, so that a layout which misleads that choice still loses nothing in silence. */
#ifndef PT_FORMAT_PRINTED_UNPARSED_H
#define PT_FORMAT_PRINTED_UNPARSED_H

#include "format/printed/heading.h"
#include "format/printed/main_line.h"
#include "game/game.h"

/* Warns of what the text of GAME has around its moves and may belong to a game: other players,
 * moves that no note introduces, or a FEN above them. */
void pt_report_unparsed(pt_game *game, const pt_heading *heading, const pt_main_line *page);

#endif
