/* Writes a game as JSON, in the form that partie-formats(5) describes. */
#ifndef PT_FORMAT_JSON_H
#define PT_FORMAT_JSON_H

#include "game/walk.h"
#include "notation/move_write.h"

/* Appends GAME as one object, with no newline. STYLE is the notation of the member "san"; NULL is
 * English SAN. WALK is scratch space. */
void pt_game_json_write(pt_buffer *out, const pt_game *game, const pt_style *style, pt_walk *walk);

#endif
