/* What the parts of the splitter share. */
#ifndef PT_FORMAT_PGN_SPLITTER_H
#define PT_FORMAT_PGN_SPLITTER_H

#include "format/pgn/pgn.h"

typedef struct pt_splitter {
    pt_batch *batch;
    const pt_structural_index *marks;
    const char *start, *end;
    bool undecided; /* the text ran out where only more of it can tell */
} pt_splitter;

static inline pt_text pt_split_rest(const pt_splitter *s, const char *at)
{
    return pt_text_between(at, s->end);
}

/* Past the blanks, comments and escape lines from AT on. */
const char *pt_split_skip_comments(pt_splitter *s, const char *at);

/* Adds the tags from TAKEN on that belong to GAME, and returns the end of the last. */
const char *pt_split_tags(pt_splitter *s, pt_record *game, const char *taken);

#endif
