/* The settings that all parts of the database writer share. */
#ifndef PT_DB_WRITE_OPTIONS_H
#define PT_DB_WRITE_OPTIONS_H

#include "base/thread_pool.h"
#include "db/db.h"

enum {
    PT_DB_MIN_MEMORY = 4 << 10
};

typedef struct pt_db_options {
    size_t memory;  /* beyond this the index spills to TMPDIR; it also limits a segment's size */
    size_t threads; /* 0: the CPUs available */
    unsigned wait;  /* seconds to wait for another process */
    bool keep_duplicates;
    bool is_dry_run;   /* the writer will not commit, so it leaves out the work that it can */
    unsigned key_bits; /* 0 chooses them for each segment; tests set few, to force collisions */

    /* Called with the number of games that a scan of stored games has read. May be NULL. */
    void (*progress)(void *context, uint64_t games);
    void *context;
} pt_db_options;

static inline size_t pt_db_threads(const pt_db_options *options)
{
    return options->threads ? options->threads : pt_cpu_count();
}

#endif
