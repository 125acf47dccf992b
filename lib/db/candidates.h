/* The first step of a search: it lists the games that may match, in the order of their ids, with
 * all that the index knows of each.
 *
 * The ids come from one source: the index of positions (position_scan.h), the material signatures
 * (signature_filter.h), the index of tags (tag_index.h) or the summaries (select/summary_filter.h).
 * The other parts of the index then judge each id. A source can give an id that has a tombstone and
 * no game, but such an id is never accepted. */
#ifndef PT_DB_CANDIDATES_H
#define PT_DB_CANDIDATES_H

#include "db/position_scan.h"
#include "db/signature_filter.h"
#include "db/tag_index.h"
#include "select/summary_filter.h"

typedef struct pt_candidate {
    uint64_t id;
    bool is_listed; /* it is certain to reach the position, and to play MOVE there */
    pt_move move;
    pt_verdict board; /* for pt_selection_board */
    pt_verdict rest;  /* for all other conditions of the selection */
    unsigned sides;   /* a bit for each colour that --player names, if REST is PT_ACCEPTED */
} pt_candidate;

/* Set the members down to CACHED_TOTALS, and zero the rest. */
typedef struct pt_candidates {
    pt_db *db;
    const pt_position *positions; /* a game must reach one of them, if there are any */
    size_t position_count;
    pt_searched_lines lines;
    const pt_selection *selection;     /* may be NULL */
    pt_position_totals *cached_totals; /* if set, gets the totals that segments have cached */

    /* Sets the id of GAME to the next one above AFTER, or to 0. NULL: all games must be read. */
    void (*source)(struct pt_candidates *c, uint64_t after, pt_candidate *game);
    pt_candidate unjudged; /* the verdicts that a game has before the index is asked */
    pt_position_scan position_scan;
    pt_block_scan signatures, summaries;
    pt_signature_filter signature_filter;
    pt_summary_filter *summary_filter; /* NULL if summaries are not judged */

    bool lacks_matches;            /* the index of tags would help, but was not searched yet */
    const pt_tag_matches *matches; /* NULL while it is not used */
    pt_tag_matches own_matches;
    size_t match_segment;
    uint64_t next_match;
    uint64_t rejections;
} pt_candidates;

/* Chooses the source of the ids. Call it again if the generation of the database has changed. */
void pt_candidates_start(pt_candidates *c);

/* Finds the next GAME above AFTER, or returns false at the end. SOURCE must not be NULL. */
bool pt_candidates_next(pt_candidates *c, uint64_t after, pt_candidate *game);

/* Reads the summary of the latest candidate ID. Returns false if the database has none. */
static inline bool pt_candidates_summary(pt_candidates *c, uint64_t id, pt_game_summary *summary)
{
    if (!pt_db_has_summaries(c->db) || !pt_block_scan_find(&c->summaries, id))
        return false;
    *summary = pt_block_scan_summary(&c->summaries, id);
    return true;
}

/* Notes that the game ID was read, and that the selection has rejected it. */
void pt_candidates_reject(pt_candidates *c, uint64_t id);

/* Call this in place of the first pt_candidates_next. If the index of tags alone can count games,
 * this returns their number, and they are no longer candidates. */
uint64_t pt_candidates_take_certain(pt_candidates *c);

/* Releases the statements. The candidates can go on afterwards. */
void pt_candidates_pause(pt_candidates *c);

void pt_candidates_free(pt_candidates *c);

#endif
