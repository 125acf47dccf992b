/* Brings all that is computed from the games up to date, after an edit that the undo log describes.
 *
 * For a few games this costs in proportion to those games. Their totals, signatures and
 * fingerprints are corrected in place, and their posting lists through tombstones (db/edits.h). A
 * segment that has collected many tombstones is built again, and so is the whole index after a
 * large edit. */
#ifndef PT_DB_WRITE_REINDEX_H
#define PT_DB_WRITE_REINDEX_H

#include "db/write/options.h"

/* Returns pt_db_ok. */
bool pt_reindex_edits(pt_db *db, const pt_db_options *options);

#endif
