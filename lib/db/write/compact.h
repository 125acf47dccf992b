/* Rebuilds segments from the stored games: to merge small segments (size-tiered compaction), after
 * many edits, and for --optimize. Each function returns pt_db_ok. */
#ifndef PT_DB_WRITE_COMPACT_H
#define PT_DB_WRITE_COMPACT_H

#include "db/write/options.h"

/* Merges the newest segments, if there are enough of about the same size. */
bool pt_merge_segments(pt_db *db, const pt_db_options *options);

/* Replaces the segments within the ids from FIRST to LAST, if there are any, with new ones for the
 * games in that range. The view "tree" stays as it is. */
bool pt_rebuild_range(pt_db *db, const pt_db_options *options, uint64_t first, uint64_t last);

/* Rebuilds everything that is computed from the games, without reading the old index, which may be
 * damaged. */
bool pt_rebuild_index(pt_db *db, const pt_db_options *options);

#endif
