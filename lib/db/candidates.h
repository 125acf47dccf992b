/* The first step of a search: it lists the ids of the games that may match, in rising order. They
 * come from the posting lists of positions, from the material signatures or from the index of tags.
 * Each of these can give false positives, and ids that have a tombstone and no game. */
#ifndef PT_DB_CANDIDATES_H
#define PT_DB_CANDIDATES_H

#include "db/postings.h"
#include "db/signature_filter.h"
#include "db/tag_index.h"
#include "db/totals.h"

/* Set the members down to CACHED_TOTALS, and zero the rest. */
typedef struct pt_candidates {
    pt_db *db;
    const pt_position *positions; /* a game must reach one of them, if there are any */
    size_t position_count;
    bool in_variations;                /* they may also be reached in a variation */
    bool skips_main_lines;             /* only the games that have them in a variation are wanted */
    const pt_selection *selection;     /* may be NULL */
    pt_position_totals *cached_totals; /* if set, gets the totals that segments have cached */

    bool (*next)(struct pt_candidates *c, uint64_t after, uint64_t *id); /* NULL: all games */
    size_t next_segment;
    bool in_list; /* the ids of this segment come from POSTINGS, and not from SET */
    pt_postings postings;
    pt_id_set set;
    pt_block_scan signatures;
    pt_signature_filter signature_filter;

    const pt_tag_matches *matches; /* NULL while the index of tags is not used */
    pt_tag_matches own_matches;
    size_t match_segment;
    uint64_t next_match;
    uint64_t rejections;
} pt_candidates;

/* Chooses the source of the ids. Call it again if the generation of the database has changed. */
void pt_candidates_start(pt_candidates *c);

/* Sets *ID to the next candidate above AFTER, or returns false at the end. NEXT must not be NULL.
 */
bool pt_candidates_next(pt_candidates *c, uint64_t after, uint64_t *id);

/* Notes that the selection has rejected the game ID. */
void pt_candidates_reject(pt_candidates *c, uint64_t id);

/* Call this in place of the first pt_candidates_next. If the index alone can show that games match,
 * this returns their number, and they are no longer candidates. */
uint64_t pt_candidates_take_certain(pt_candidates *c);

/* Releases the statements. The candidates go on after the id AFTER. */
void pt_candidates_pause(pt_candidates *c, uint64_t after);

void pt_candidates_free(pt_candidates *c);

#endif
