/* The table pt_edit, which corrects the posting lists of a segment after some of its games were
 * deleted, replaced or restored. The lists themselves never change. An edited id has a tombstone,
 * which says that the lists are out of date for it. If it has a game now, it also has a row for
 * each position of that game, and one for its fingerprint. write/reindex.c keeps the table small.
 */
#ifndef PT_DB_EDITS_H
#define PT_DB_EDITS_H

#include "db/id_set.h"

/* The key of a tombstone, which is above those of all positions. */
#define PT_TOMBSTONE (PT_DB_MAX_KEY + 1)

/* Returns the key in pt_edit for a position's Zobrist hash. */
static inline uint64_t pt_edit_key(uint64_t full_key)
{
    return pt_short_key(full_key, PT_DB_MAX_KEY_BITS);
}

/* Returns the key in pt_edit for a game's fingerprint, which is above that of a tombstone. */
static inline uint64_t pt_edit_fingerprint_key(uint64_t fingerprint)
{
    return 2 * PT_TOMBSTONE + fingerprint;
}

/* Adds the ids of SEGMENT that have a row with KEY to SET. */
void pt_edits_find(pt_db *db, const pt_segment *segment, uint64_t key, pt_id_set *set);

bool pt_has_tombstone(pt_db *db, uint64_t id);

#endif
