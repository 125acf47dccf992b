/* Games as JSON. */
#ifndef PT_FORMAT_JSON_H
#define PT_FORMAT_JSON_H

#include "game/walk.h"
#include "notation/move_write.h"

/* Appends GAME as one object, with no newline. STYLE spells "san"; NULL is English SAN. WALK is
 * scratch space. */
void pt_game_json_write(pt_buffer *out, const pt_game *game, const pt_style *style, pt_walk *walk);

#endif
