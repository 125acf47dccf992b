/* Builds the index for a series of games. It collects their postings, tags, signatures and
 * fingerprints, and writes a segment whenever one is full. segment_index.c does the writing. */
#ifndef PT_DB_WRITE_SEGMENT_BUILDER_H
#define PT_DB_WRITE_SEGMENT_BUILDER_H

#include "db/write/encode_game.h"
#include "db/write/fingerprints.h"
#include "db/write/insert_queue.h"
#include "db/write/options.h"
#include "db/write/posting_buckets.h"
#include "db/write/summary_builder.h"
#include "db/write/tag_builder.h"

/* Set the members down to MAKES_TREE, and zero the rest. */
typedef struct pt_builder {
    pt_db *db;
    const pt_db_options *options;
    bool makes_fingerprints;
    bool finds_duplicates; /* FINGERPRINTS can be searched, except for anonymous games */
    bool makes_tree;       /* rebuild the view "tree"; it must get all games for that */

    uint64_t segments_written;
    pt_segment segment;          /* the one that is being built */
    pt_posting_buckets *buckets; /* NULL while that segment has no game */
    uint64_t positions, plies;   /* POSITIONS includes those of variations */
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

/* Writes the last segment, updates pt_state, and frees the builder. Returns pt_db_ok. */
bool pt_builder_end(pt_builder *builder);

void pt_builder_free(pt_builder *builder);

/* Records in pt_state that the segments have changed, and reads them again. Returns pt_db_ok. */
bool pt_update_state(pt_db *db);

/* Writes the posting lists, the cached totals and the fingerprints of the current segment. IS_WHOLE
 * says that it has all games of the database, so that its totals can also fill the view "tree". */
void pt_builder_write_index(pt_builder *builder, bool is_whole);

#endif
