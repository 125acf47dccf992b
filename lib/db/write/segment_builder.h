/* Turns a series of games into segments. */
#ifndef PT_DB_WRITE_SEGMENT_BUILDER_H
#define PT_DB_WRITE_SEGMENT_BUILDER_H

#include "db/write/encode_game.h"
#include "db/write/fingerprints.h"
#include "db/write/insert_queue.h"
#include "db/write/options.h"
#include "db/write/posting_buckets.h"

/* Set the members down to MAKES_TREE, and zero the rest. */
typedef struct pt_builder {
    pt_db *db;
    const pt_db_options *options;
    bool makes_fingerprints;
    bool finds_duplicates; /* PRINTS can then be searched, except for anonymous games */
    bool makes_tree;       /* for which it must get all games of the database */

    uint64_t segments_written;
    pt_segment segment;          /* that is being built */
    pt_posting_buckets *buckets; /* NULL while that has no game */
    uint64_t positions;
    pt_insert_queue rows;
    pt_fingerprints fingerprints;
    pt_buffer signatures;
    uint64_t first_signature;
} pt_builder;

/* The most ids that one segment covers. */
uint64_t pt_builder_capacity(const pt_db_options *options);

/* Adds a game whose row is stored or in ROWS, and whose id is above the last. */
void pt_builder_add(pt_builder *builder, const pt_encoded_game *encoded);

/* Writes what remains and the counts of the database, and frees the builder. Returns pt_db_ok. */
bool pt_builder_end(pt_builder *builder);

void pt_builder_free(pt_builder *builder);

/* Writes the postings, the ready totals and the prints of the builder's segment. IS_WHOLE says that
 * it has all games of the database, so that its totals also give the tree. */
void pt_builder_write_index(pt_builder *builder, bool is_whole);

#endif
