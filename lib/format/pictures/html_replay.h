/* One self-contained HTML page in which a reader steps through games: the head, any number of
 * games, then the tail. */
#ifndef PT_FORMAT_PICTURES_HTML_REPLAY_H
#define PT_FORMAT_PICTURES_HTML_REPLAY_H

#include "game/walk.h"
#include "notation/move_write.h"

void pt_html_replay_head(pt_buffer *out);

/* GAME's start must be known. STYLE spells the moves; NULL is English SAN. WALK is scratch
 * space. */
void pt_html_replay_game(pt_buffer *out, const pt_game *game, const pt_style *style, pt_walk *walk);

void pt_html_replay_tail(pt_buffer *out);

#endif
