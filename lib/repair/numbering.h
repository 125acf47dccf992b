/* Where games begin in damaged text with no tags, by the run of their move numbers. */
#ifndef PT_REPAIR_NUMBERING_H
#define PT_REPAIR_NUMBERING_H

#include "base/text.h"

typedef struct pt_stretch {
    const char *moves;       /* where the first game's moves may begin */
    bool has_start;          /* its numbers begin as a game's do */
    const char *last_number; /* of that game; NULL if it has none */
    const char *end;         /* after its closing words, and before the next game's title */
    /* If another game follows, END may as well be anywhere between these. */
    const char *moves_end, *next_number;
} pt_stretch;

pt_stretch pt_first_game_in(pt_text text);

#endif
