/* Writes games as PGN. The default layout is the export format of the PGN standard. */
#ifndef PT_FORMAT_PGN_WRITE_H
#define PT_FORMAT_PGN_WRITE_H

#include "game/walk.h"
#include "notation/move_write.h"

#define PT_PGN_WIDTH 79

/* The parts of the movetext that a layout can leave out. */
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
    bool has_columns;       /* the main line is a table, and the notes are paragraphs in it */
    bool comment_lines;     /* each comment has lines of its own */
    const char *first_tags; /* NULL, or the tags to write first, separated by commas */
} pt_pgn_layout;

/* Appends GAME and an empty line. LAYOUT NULL is the export format. WALK is scratch space. */
void pt_pgn_write(pt_buffer *out, const pt_game *game, const pt_pgn_layout *layout, pt_walk *walk);

/* The mark that is written directly after a move for NAG, such as "!?", or NULL if there is none.
 */
const char *pt_move_mark(unsigned nag);

/* Appends only the tags, with the empty line after them. */
void pt_pgn_write_tags(pt_buffer *out, const pt_game *game, bool no_roster);

/* Moves the tags NAMES, separated by commas, to the front of the tags that start at offset START of
 * OUT. */
void pt_pgn_reorder_tags(pt_buffer *out, size_t start, pt_text names);

/* Appends the original bytes of GAME, and an empty line to separate it from the next game, with the
 * same line ends as the game. Returns false and adds nothing if GAME has no original bytes. */
bool pt_pgn_copy(pt_buffer *out, const pt_game *game);

#endif
