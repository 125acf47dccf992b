/* Lichess's tactical themes, such as fork and deflection. partie-themes(7) defines them.
 *
 * In a puzzle every move is known to be right, so a pattern of moves shows the theme. In a game the
 * same pattern is often a mere exchange, so it counts only if it achieves something. */
#ifndef PT_TACTICS_THEMES_H
#define PT_TACTICS_THEMES_H

#include "base/buffer.h"
#include "tactics/tactic.h"

/* A line of moves. POSITIONS has the position before each move, and the one after the last. */
typedef struct pt_played_line {
    const pt_position *positions;
    const pt_move *moves;
    size_t plies;
    pt_result result;
} pt_played_line;

/* Appends the names of the themes of PUZZLE, separated by spaces. The solution begins with move
 * FIRST, which is 1 if a move of the opponent comes before it, and otherwise 0. Only chess and
 * Chess960 have themes. */
void pt_add_themes(pt_buffer *out, const pt_played_line *puzzle, size_t first);

/* Tests whether THEME begins with move INDEX of GAME, counted from 0. Returns the squares that show
 * the idea, such as those of the forked pieces, or 0 if it does not begin there. */
pt_bitboard pt_theme_begins(pt_theme theme, const pt_played_line *game, size_t index);

#endif
