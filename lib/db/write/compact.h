/* Building segments again from the stored games. Each of these returns pt_db_ok. */
#ifndef PT_DB_WRITE_COMPACT_H
#define PT_DB_WRITE_COMPACT_H

#include "db/write/options.h"

/* Merges the newest segments, if enough of about one size have piled up. */
bool pt_merge_segments(pt_db *db, const pt_db_options *options);

/* Deletes the selected games, and adds their number to *DELETED. */
bool pt_delete_games(pt_db *db, const pt_db_options *options, const pt_selection *selection,
                     uint64_t *deleted);

/* Makes anew all that derives from the games, and trusts none of what is there. */
bool pt_rebuild_index(pt_db *db, const pt_db_options *options);

#endif
