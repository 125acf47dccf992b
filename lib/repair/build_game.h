/* Builds the repaired game from the best path of the search: its moves and marks, and the comments,
 * NAGs and variations of the text. Variations are searched here, when their position is known. */
#ifndef PT_REPAIR_BUILD_GAME_H
#define PT_REPAIR_BUILD_GAME_H

#include "repair/mark_changes.h"

enum {
    PT_MAX_REPAIR_DEPTH = 32 /* deeper variations become comments */
};

typedef struct pt_repair_build {
    pt_change_marker marker;
    pt_beam_search *search;
    pt_damaged_line
        *lines;   /* the searched main line, then room for PT_MAX_REPAIR_DEPTH variations */
    pt_text body; /* comments and prose outside this part of the text are left out */
    bool is_pgn;  /* every parenthesis is a variation, and never a remark */
} pt_repair_build;

/* Appends the accepted part of the main line to marker.game. */
void pt_build_repaired_game(pt_repair_build *build);

#endif
