/* A last look at the text that a printed game keeps as comments. It does not rely on how the main
 * line was chosen, so that a layout which misleads that choice still loses nothing in silence. */
#ifndef PT_FORMAT_PRINTED_LEFTOVERS_H
#define PT_FORMAT_PRINTED_LEFTOVERS_H

#include "format/printed/heading.h"
#include "format/printed/page.h"
#include "game/game.h"

/* Warns of what the text of GAME has around its moves and may belong to a game: other players,
 * moves that no note introduces, or a FEN above them. */
void pt_report_leftovers(pt_game *game, const pt_heading *heading, const pt_page *page);

#endif
