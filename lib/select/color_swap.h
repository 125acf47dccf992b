/* For --either-color: says what each field and tag becomes when White and Black are swapped and the
 * board is mirrored from top to bottom. */
#ifndef PT_SELECT_COLOR_SWAP_H
#define PT_SELECT_COLOR_SWAP_H

#include "select/field.h"

/* Returns the function that turns the value of the field or tag NAME into its value in the swapped
 * game, or NULL if the value stays the same. */
const pt_function *pt_color_swap_function(pt_text name, bool is_tag);

/* Returns the other player's tag, such as BlackElo for WhiteElo, allocated in ARENA. A tag that
 * belongs to neither player is returned as it is. */
pt_text pt_color_swap_tag(pt_text name, pt_arena *arena);

#endif
