/* Finds where a game ends in damaged text with no tags. The moves may be unreadable there, so it
 * follows the move numbers: a game ends where they start again. */
#ifndef PT_REPAIR_NUMBERING_H
#define PT_REPAIR_NUMBERING_H

#include "base/text.h"

typedef struct pt_numbered_game {
    const char *moves;       /* where its moves may start */
    const char *last_number; /* NULL if it has no move number */
    const char *moves_end;   /* only if another game follows */
    const char *end;         /* after the words for its result, and before the next game's title */
    bool has_start;          /* its numbers start as those of a game do */
    bool is_certain;         /* the answer would be the same if the text were longer */
} pt_numbered_game;

pt_numbered_game pt_first_game_in(pt_text text);

#endif
