/* Scans a range of stored games on several threads, in the manner of map and reduce. Rows are read
 * in batches, WORK runs on each game in parallel, and COLLECT gets the output in the order of the
 * ids. */
#ifndef PT_DB_WRITE_PARALLEL_SCAN_H
#define PT_DB_WRITE_PARALLEL_SCAN_H

#include "db/stored_format.h"
#include "db/write/options.h"

typedef struct pt_parallel_scan {
    pt_db *db;
    const pt_db_options *options;
    uint64_t first, last; /* the range of game ids */
    void *context;

    /* WORK is called on many threads, so it must not use DB. GAME has the parts that NEEDS names.
     * With IS_BRIEF, ROW has only the brief columns, and GAME no tags. Return false if the row is
     * damaged. */
    bool (*work)(void *context, const pt_row *row, const pt_game *game, pt_buffer *out);
    bool is_brief;
    pt_needs needs;

    /* COLLECT gets the output of one batch of games. Only one call runs at a time, and it may use
     * DB. */
    void (*collect)(void *context, pt_text output);
} pt_parallel_scan;

/* Returns pt_db_ok. */
bool pt_parallel_scan_run(const pt_parallel_scan *scan);

#endif
