/* Makes a game of a reading: its moves and marks, with the comments and variations of the text. */
#ifndef PT_REPAIR_BUILD_GAME_H
#define PT_REPAIR_BUILD_GAME_H

#include "repair/mark_changes.h"

enum {
    PT_MAX_REPAIR_DEPTH = 32 /* variations that lie deeper become comments */
};

typedef struct pt_repair_build {
    pt_change_marker marker;
    pt_beam_search *search;
    pt_damaged_line
        *lines;   /* the main line, which has been read, and room for PT_MAX_REPAIR_DEPTH more */
    pt_text body; /* asides and notes outside this part of the text are left out */
    bool is_pgn;  /* all parentheses hold variations, and none a remark */
} pt_repair_build;

/* Appends the believed part of the main line to the annotator's game. */
void pt_build_repaired_game(pt_repair_build *assembly);

#endif
