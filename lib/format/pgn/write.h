/* Games as PGN, in its export format. */
#ifndef PT_FORMAT_PGN_WRITE_H
#define PT_FORMAT_PGN_WRITE_H

#include "game/walk.h"
#include "notation/spell.h"

#define PT_PGN_WIDTH 79

typedef struct pt_pgn_layout {
    pt_style style;
    size_t width;   /* of the movetext, in characters; 0 puts it on one line */
    bool no_roster; /* write only the tags that the game has */
} pt_pgn_layout;

/* Appends GAME and an empty line. LAYOUT NULL is the export format. WALK is scratch space. */
void pt_pgn_write(pt_buffer *out, const pt_game *game, const pt_pgn_layout *layout, pt_walk *walk);

/* Appends only the tags, with the empty line after them. */
void pt_pgn_write_tags(pt_buffer *out, const pt_game *game, bool no_roster);

/* Appends GAME in the bytes that it was read from, then an empty line in its own line ends, so
 * that games joined this way stay apart. False, with nothing added, if it has no such bytes. */
bool pt_pgn_copy(pt_buffer *out, const pt_game *game);

#endif
