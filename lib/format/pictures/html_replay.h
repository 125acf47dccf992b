/* Writes a self-contained HTML page on which a reader can play through games. Call the function for
 * the head, then the one for each game, then the one for the tail. */
#ifndef PT_FORMAT_PICTURES_HTML_REPLAY_H
#define PT_FORMAT_PICTURES_HTML_REPLAY_H

#include "game/walk.h"
#include "notation/move_write.h"

void pt_html_replay_head(pt_buffer *out);

/* GAME must not be unplayable. If STYLE is NULL, the moves are in English SAN. WALK is scratch
 * space. */
void pt_html_replay_game(pt_buffer *out, const pt_game *game, const pt_style *style, pt_walk *walk);

void pt_html_replay_tail(pt_buffer *out);

#endif
