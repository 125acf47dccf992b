/* Lists the ids of the games that may reach one of some positions, in rising order. They come from
 * the posting lists, which have false positives, and from the table of edits. For a common position
 * they come from its exact lists of moves (listed_games.h). */
#ifndef PT_DB_POSITION_SCAN_H
#define PT_DB_POSITION_SCAN_H

#include "db/id_set.h"
#include "db/listed_games.h"
#include "db/postings.h"
#include "db/totals.h"

/* The lines of a game in which a position is looked for. */
typedef enum pt_searched_lines {
    PT_MAIN_LINES,
    PT_ALL_LINES,
    PT_ONLY_VARIATIONS
} pt_searched_lines;

/* Set the members down to CACHED_TOTALS, and zero the rest. */
typedef struct pt_position_scan {
    pt_db *db;
    const pt_position *positions;
    size_t position_count;
    pt_searched_lines lines;
    pt_position_totals *cached_totals; /* if set, gets the totals that segments have cached */

    size_t next_segment;
    bool reads_postings; /* the ids of this segment come from POSTINGS alone */
    pt_postings postings;
    pt_listed_games *listed; /* or NULL */
    pt_id_set set;           /* the other ids of this segment */
    uint64_t next_in_set;    /* 0 after the last */
} pt_position_scan;

/* Returns the first id above AFTER, or 0 at the end. AFTER must not be below an earlier result. If
 * the game is certain to reach the position, this sets *IS_LISTED, and *MOVE to its move there. */
uint64_t pt_position_scan_next(pt_position_scan *scan, uint64_t after, bool *is_listed,
                               pt_move *move);

/* Leaves SCAN zeroed. */
void pt_position_scan_free(pt_position_scan *scan);

#endif
