/* Writes the posting lists of a segment. This is an MSD radix sort on all threads: the postings are
 * partitioned by the top bits of their key, and each partition, which fits the CPU cache, gets a
 * counting sort. */
#ifndef PT_DB_WRITE_POSTING_BUILDER_H
#define PT_DB_WRITE_POSTING_BUILDER_H

#include "db/write/aggregate.h"

enum {
    PT_FREQUENT_GAMES = 32, /* replaying fewer games is as fast as the rest of a query */
    PT_MAX_BUILT_KEY_BITS = 36
};

typedef struct pt_posting_builder {
    const pt_segment *segment;
    const pt_main_lines *lines;
    const pt_db_options *options;

    /* Gets the keys that have at least PT_FREQUENT_GAMES postings. Its VISIT_COUNTS, which must
     * start at zero, are filled in too. */
    pt_aggregation *frequent;

    /* As in pt_map_reduce. */
    void *context;
    void (*meanwhile)(void *context);
} pt_posting_builder;

/* Returns pt_db_ok. */
bool pt_postings_build(const pt_posting_builder *builder);

/* Inserts the framed BLOCKS of a pt_block_writer with the statement INSERT. */
void pt_insert_blocks(pt_db *db, const char *insert, const pt_segment *segment, pt_text blocks);

#endif
