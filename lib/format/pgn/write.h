/* Games as PGN, in its export format. */
#ifndef PT_FORMAT_PGN_WRITE_H
#define PT_FORMAT_PGN_WRITE_H

#include "game/walk.h"
#include "notation/move_write.h"

#define PT_PGN_WIDTH 79

/* What a layout can leave out of the movetext. */
enum {
    PT_OMIT_NUMBERS = 1 << 0,
    PT_OMIT_CHECKS = 1 << 1, /* the signs + and # */
    PT_OMIT_RESULT = 1 << 2
};

typedef struct pt_pgn_layout {
    pt_style style;
    size_t width;   /* of the movetext, in characters; 0 puts it on one line */
    bool no_roster; /* write only the tags that the game has */
    unsigned omit;
    bool comment_lines;     /* each comment has lines of its own */
    const char *first_tags; /* NULL, or names parted by commas: these tags come first */
} pt_pgn_layout;

/* Appends GAME and an empty line. LAYOUT NULL is the export format. WALK is scratch space. */
void pt_pgn_write(pt_buffer *out, const pt_game *game, const pt_pgn_layout *layout, pt_walk *walk);

/* Appends only the tags, with the empty line after them. */
void pt_pgn_write_tags(pt_buffer *out, const pt_game *game, bool no_roster);

/* Moves the tags NAMES, parted by commas, to the front of those that OUT has from START on. */
void pt_pgn_reorder_tags(pt_buffer *out, size_t start, pt_text names);

/* Appends GAME in the bytes that it was read from, then an empty line in its own line ends, so
 * that games joined this way stay apart. False, with nothing added, if it has no such bytes. */
bool pt_pgn_copy(pt_buffer *out, const pt_game *game);

#endif
