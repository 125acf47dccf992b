/* Edits a game: strips parts of it, truncates it, or turns its variations into games. The tags, the
 * start position, the moves and the annotations stay consistent. */
#ifndef PT_GAME_EDIT_H
#define PT_GAME_EDIT_H

#include "game/game.h"

enum {
    PT_STRIP_COMMENTS = 1 << 0,
    PT_STRIP_VARIATIONS = 1 << 1,
    PT_STRIP_NAGS = 1 << 2,
    PT_STRIP_CLOCKS = 1 << 3, /* time commands such as [%clk], anywhere in a comment */
    PT_STRIP_TAGS = 1 << 4    /* except the tags that are needed to play the moves */
};

void pt_game_strip(pt_game *game, unsigned what);

/* Returns the comment TEXT without the COMMANDS, which is a list such as {"[%clk", NULL}. If the
 * text changes, it is stored in GAME's arena. */
pt_text pt_comment_without(pt_game *game, pt_text text, const char *const *commands);

/* Removes the moves after the first PLIES, in every line. The result stays as it is. */
void pt_game_truncate(pt_game *game, size_t plies);

/* Makes the position after PLY main-line moves the start position. In a shorter game, it takes the
 * last position. */
void pt_game_start_at(pt_game *game, size_t ply);

/* Calls VISIT with each line of GAME as a game of its own: first the main line, then each
 * variation, without a result. LINE is scratch space. It stops when VISIT returns a status other
 * than PT_OK. */
pt_status pt_game_flatten(const pt_game *game, pt_game *line,
                          pt_status (*visit)(void *context, pt_game *line), void *context);

#endif
