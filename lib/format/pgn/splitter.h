/* What find_games.c and find_tags.c share. Together they are the forward scan of PGN.
 *
 * If more text follows the batch, the scan must not conclude anything from the end of the batch.
 * Most tests read only a few bytes, at most PT_SPLIT_LOOKAHEAD. A step that can go any distance
 * passes its result through pt_split_reach, which notices when the scan comes too near the end. */
#ifndef PT_FORMAT_PGN_SPLITTER_H
#define PT_FORMAT_PGN_SPLITTER_H

#include "format/pgn/pgn.h"
#include "format/pgn/syntax.h"

#define PT_SPLIT_LOOKAHEAD 1536

typedef struct pt_splitter {
    pt_batch *batch;
    const pt_structural_index *index;
    const char *start, *end;
    const char *horizon; /* a test that starts after this may need text that is not here yet */
    bool is_uncertain;   /* the scan has passed the horizon, so the current record may be wrong */
} pt_splitter;

static inline pt_text pt_split_rest(const pt_splitter *s, const char *at)
{
    return pt_text_between(at, s->end);
}

/* Notes that the scan has looked as far as AT, and returns AT. */
static inline const char *pt_split_reach(pt_splitter *s, const char *at)
{
    if (PT_UNLIKELY(at >= s->horizon))
        s->is_uncertain = s->batch->is_open_ended;
    return at;
}

static inline const char *pt_split_skip_blanks(pt_splitter *s, const char *at)
{
    return pt_split_reach(s, pt_skip_blanks(at, s->end));
}

static inline const char *pt_split_line_end(pt_splitter *s, const char *at)
{
    return pt_split_reach(s, pt_line_end(at, s->end));
}

/* Skips the blanks, comments and escape lines (those that start with %) from AT on. */
const char *pt_split_skip_comments(pt_splitter *s, const char *at);

/* Reads a tag at AT as pt_take_tag does. Returns its end, or NULL if there is none. */
const char *pt_split_read_tag(pt_splitter *s, const char *at, pt_raw_tag *raw);

/* Adds the tags from TAKEN on that belong to GAME, and returns the end of the last. */
const char *pt_split_tags(pt_splitter *s, pt_record *game, const char *taken);

#endif
