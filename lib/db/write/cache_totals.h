/* Writes what a segment stores about its frequent positions: their totals (db/cached_totals.h), and
 * for the commonest the games of each move (db/move_lists.h). */
#ifndef PT_DB_WRITE_CACHE_TOTALS_H
#define PT_DB_WRITE_CACHE_TOTALS_H

#include "db/write/aggregate.h"

/* Runs FREQUENT, whose range is the segment and which has its frequent keys. FILLS_TREE says that
 * the segment has all games of the database, so that the totals can also fill the view "tree". */
void pt_cache_totals(pt_aggregation *frequent, bool fills_tree);

#endif
