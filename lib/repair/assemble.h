/* Makes a game of a reading: its moves and marks, with the comments and variations of the text. */
#ifndef PT_REPAIR_ASSEMBLE_H
#define PT_REPAIR_ASSEMBLE_H

#include "repair/annotate.h"

enum {
    PT_MAX_MENDED_DEPTH = 32 /* variations that lie deeper become comments */
};

typedef struct pt_assembly {
    pt_annotator annotator;
    pt_search *search;
    pt_line *lines; /* the main line, which has been read, and room for PT_MAX_MENDED_DEPTH more */
    pt_text body;   /* asides and notes outside this part of the text are left out */
    bool is_pgn;    /* all parentheses hold variations, and none a remark */
} pt_assembly;

/* Appends the believed part of the main line to the annotator's game. */
void pt_assemble(pt_assembly *assembly);

#endif
