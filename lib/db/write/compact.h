/* Rebuilds segments from the stored games: to merge small segments (size-tiered compaction), after
 * games were deleted, and for --optimize. Each function returns pt_db_ok. */
#ifndef PT_DB_WRITE_COMPACT_H
#define PT_DB_WRITE_COMPACT_H

#include "db/write/options.h"

/* Merges the newest segments, if there are enough of about the same size. */
bool pt_merge_segments(pt_db *db, const pt_db_options *options);

/* Deletes the selected games, and adds their number to *DELETED. */
bool pt_delete_games(pt_db *db, const pt_db_options *options, const pt_selection *selection,
                     uint64_t *deleted);

/* Rebuilds everything that is computed from the games, without reading the old index, which may be
 * damaged. */
bool pt_rebuild_index(pt_db *db, const pt_db_options *options);

#endif
