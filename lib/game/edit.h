/* Changes to a game that keep its tags, start, moves and notes in agreement. */
#ifndef PT_GAME_EDIT_H
#define PT_GAME_EDIT_H

#include "game/game.h"

enum {
    PT_STRIP_COMMENTS = 1 << 0,
    PT_STRIP_VARIATIONS = 1 << 1,
    PT_STRIP_NAGS = 1 << 2,
    PT_STRIP_CLOCKS = 1 << 3, /* the commands for times, wherever they are in a comment */
    PT_STRIP_TAGS = 1 << 4    /* but not those without which the moves cannot be played */
};

void pt_game_strip(pt_game *game, unsigned what);

/* The comment TEXT without the COMMANDS, a list such as {"[%clk", NULL}. A changed text is kept in
 * GAME's arena. */
pt_text pt_comment_without(pt_game *game, pt_text text, const char *const *commands);

/* Cuts every line after PLIES plies from the start. The result stays. */
void pt_game_truncate(pt_game *game, size_t plies);

/* Makes the position after PLY main-line moves, or else the last one, the start. */
void pt_game_start_at(pt_game *game, size_t ply);

/* Calls VISIT with each line of GAME as a game of its own: the main line, then the variations in
 * their order, which have no result. LINE is scratch space. Stops at a status other than PT_OK. */
pt_status pt_game_flatten(const pt_game *game, pt_game *line,
                          pt_status (*visit)(void *context, pt_game *line), void *context);

#endif
