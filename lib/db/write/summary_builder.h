/* Writes, corrects and checks the two tables that have a few bytes for each id: the material
 * signatures and the summaries of the tags (db/summaries.h). */
#ifndef PT_DB_WRITE_SUMMARY_BUILDER_H
#define PT_DB_WRITE_SUMMARY_BUILDER_H

#include "db/summaries.h"
#include "db/write/encode_game.h"

/* One block of each table. A zeroed struct is empty. */
typedef struct pt_summary_builder {
    uint64_t first; /* the id of the first game */
    size_t count;
    char signatures[8 * PT_IDS_PER_BLOCK];
    pt_game_summary summaries[PT_IDS_PER_BLOCK];
} pt_summary_builder;

/* Adds a game whose id is above the previous one. Full blocks are written at once. */
void pt_summary_builder_add(pt_summary_builder *builder, pt_db *db, const pt_encoded_game *encoded);

/* Writes the rest, and leaves BUILDER empty. Call it at the end of each segment. */
void pt_summary_builder_write(pt_summary_builder *builder, pt_db *db);

/* Corrects both tables after an edit. ENCODED is NULL if ID has no game now. Returns false if no
 * block has a place for ID. That happens to a restored game, if its segment was built without it.
 */
bool pt_summaries_set(pt_db *db, uint64_t id, const pt_encoded_game *encoded);

/* Deletes the blocks of the segments with the ids from FIRST to LAST. */
void pt_summaries_delete(pt_db *db, uint64_t first, uint64_t last);

/* The first function returns a checksum of what the format of DB stores for GAME. The sum of these
 * for all games must equal the result of the second. */
uint64_t pt_summary_checksum(const pt_db *db, const pt_game *game, const pt_encoded_game *encoded);
uint64_t pt_summaries_stored_checksum(pt_db *db);

#endif
