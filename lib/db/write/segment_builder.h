/* Builds the index for a series of games. It collects their main lines, tags, summaries and
 * fingerprints. At the end, or when the segment is full, it writes the rest of the segment. */
#ifndef PT_DB_WRITE_SEGMENT_BUILDER_H
#define PT_DB_WRITE_SEGMENT_BUILDER_H

#include "db/write/encode_game.h"
#include "db/write/fingerprints.h"
#include "db/write/insert_queue.h"
#include "db/write/main_lines.h"
#include "db/write/options.h"
#include "db/write/summary_builder.h"
#include "db/write/tag_builder.h"

/* What a builder does to the view "tree". */
typedef enum pt_tree_change {
    PT_TREE_KEEP,   /* the view counts these games already */
    PT_TREE_EXTEND, /* add the games to the positions that it has */
    PT_TREE_REBUILD /* the builder must get all games for this */
} pt_tree_change;

/* Set the members down to FINDS_DUPLICATES, and zero the rest. */
typedef struct pt_builder {
    pt_db *db;
    const pt_db_options *options;
    pt_tree_change tree;
    bool finds_duplicates; /* FINGERPRINTS can be searched, except for anonymous games */

    uint64_t segments_written;
    pt_segment segment; /* the one that is being built, if it has games */
    uint64_t plies;
    pt_main_lines lines;
    pt_tag_builder tags;
    pt_insert_queue rows;
    pt_fingerprints fingerprints;
    pt_summary_builder summaries;
} pt_builder;

/* Returns the largest number of ids that one segment may cover. */
uint64_t pt_builder_capacity(const pt_db_options *options);

/* Adds a game to the index. Its id must be above the previous one. Its row must be stored already,
 * or be in the queue ROWS. */
void pt_builder_add(pt_builder *builder, const pt_encoded_game *encoded);

/* Prefetches from all hash tables that storing and adding ENCODED will use. */
void pt_builder_prefetch(const pt_builder *builder, const pt_encoded_game *encoded,
                         pt_prefetch what);

/* Calls pt_fingerprints_find for all games of the database and of the builder. */
bool pt_builder_find(pt_builder *builder, uint64_t fingerprint, pt_id_test *test, void *context);

/* Writes the last segment, updates pt_state, and frees the builder. Returns pt_db_ok. */
bool pt_builder_end(pt_builder *builder);

void pt_builder_free(pt_builder *builder);

/* Records in pt_state that the segments have changed, and reads them again. Returns pt_db_ok. */
bool pt_update_state(pt_db *db);

#endif
