/* A pass over stored games on several threads. */
#ifndef PT_DB_WRITE_PARALLEL_SCAN_H
#define PT_DB_WRITE_PARALLEL_SCAN_H

#include "db/stored_format.h"
#include "db/write/options.h"

typedef struct pt_parallel_scan {
    pt_db *db;
    const pt_db_options *options;
    uint64_t first, last; /* ids */
    void *context;

    /* Called on many threads, so it must not use DB. GAME has been read as NEEDS says, or is NULL
     * if IS_BRIEF. False means that the row is damaged. */
    bool (*work)(void *context, const pt_row *row, const pt_game *game, pt_buffer *out);
    bool is_brief;
    pt_needs needs;

    /* Takes the output of a run of games, in order and one at a time. It may use DB. */
    void (*collect)(void *context, pt_text output);
} pt_parallel_scan;

/* Returns pt_db_ok. */
bool pt_parallel_scan_run(const pt_parallel_scan *scan);

/* For the stages of a pool that have nothing to do. */
void pt_idle_stage(void *context, size_t index);

#endif
