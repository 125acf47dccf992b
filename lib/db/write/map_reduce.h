/* MapReduce over the main lines of games, on all threads and in bounded memory. MAP replays games,
 * and appends records to numbered partitions. The partitions are kept in memory or spilled. Then
 * REDUCE turns the records of each partition into finished bytes, and STORE writes those to the
 * database. Only STORE is serial. */
#ifndef PT_DB_WRITE_MAP_REDUCE_H
#define PT_DB_WRITE_MAP_REDUCE_H

#include "db/write/main_lines.h"
#include "db/write/options.h"

/* The input of REDUCE. */
typedef struct pt_partition {
    size_t number;
    uint64_t size;        /* of all its records, in bytes */
    pt_buffer scratch[4]; /* empty at the start, and free for REDUCE to use */

    struct pt_shuffle *shuffle;
    pt_buffer records;
    size_t next_run;
    bool is_rewound; /* RECORDS has the whole partition, and is returned again */
    pt_status status;
    pt_error error;
} pt_partition;

/* Gives the next RECORDS, in the order of the games. What MAP has appended for one group is never
 * divided. Returns false at the end, or on an error. */
bool pt_partition_read(pt_partition *partition, pt_text *records);

/* After the end, this lets the records be read again. */
void pt_partition_rewind(pt_partition *partition);

typedef struct pt_map_reduce {
    const pt_main_lines *lines;
    const pt_db_options *options;
    size_t partitions;
    uint64_t expected_size; /* of all records, in bytes; a rough figure is enough */
    size_t reduce_memory;   /* what REDUCE needs for a usual partition */
    size_t memory;          /* for the records and for the threads */

    /* The memory for the records is reallocated from *ARENA, which may be NULL, and is left there.
     * So the next job needs no fresh pages from the kernel. The caller frees it. */
    char **arena;
    void *context;

    /* MAP and REDUCE run on many threads, so they must not use the database. MAP gets one group of
     * GAMES. */
    void (*map)(void *context, pt_line_cursor *games, pt_buffer *partitions);
    void (*reduce)(void *context, pt_partition *partition, pt_buffer *out);

    /* STORE gets the output of each partition, in order. */
    void (*store)(void *context, pt_text output);

    /* If not NULL, one thread runs this while the others map. It may use the database. */
    void (*meanwhile)(void *context);
} pt_map_reduce;

/* Errors are stored in the database of the lines. Returns pt_db_ok. */
bool pt_map_reduce_run(const pt_map_reduce *job);

#endif
