/* What fields and tags become when --either-color swaps White and Black and mirrors the board from
 * top to bottom. */
#ifndef PT_SELECT_COLOR_SWAP_H
#define PT_SELECT_COLOR_SWAP_H

#include "select/field.h"

/* The function that turns the value of the field or tag NAME into its value in the swapped game.
 * NULL if the value stays the same. */
const pt_function *pt_color_swap_function(pt_text name, bool is_tag);

/* The other player's tag, such as BlackElo for WhiteElo, in ARENA; or else NAME itself. */
pt_text pt_color_swap_tag(pt_text name, pt_arena *arena);

#endif
