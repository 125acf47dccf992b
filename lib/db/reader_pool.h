/* A pool of connections to a list of databases, for a program that answers queries on many threads
 * for a long time. A thread borrows one connection to each database, in one read transaction and
 * with a deadline. Other processes may change or replace the files meanwhile. */
#ifndef PT_DB_READER_POOL_H
#define PT_DB_READER_POOL_H

#include "db/db.h"

typedef struct pt_reader_pool pt_reader_pool;

typedef struct pt_db_reader {
    pt_db **dbs; /* one for each path */
    /* Two transactions with the same VERSION see the same games. It is empty if that cannot be
     * known, which is so after changes with plain SQL. */
    pt_buffer version;

    /* The rest belongs to the pool. */
    double deadline;
    bool is_borrowed, is_late;
    size_t transactions; /* how many of DBS have begun one */
} pt_db_reader;

/* Makes a pool of SIZE readers. Fails if one of PATHS is not a database. PATHS must outlive POOL.
 */
pt_status pt_reader_pool_new(pt_strings paths, size_t size, pt_reader_pool **pool, pt_error *error);

/* POOL may be NULL. No reader may be borrowed. */
void pt_reader_pool_free(pt_reader_pool *pool);

/* Waits for a free reader, and begins its transaction. DEADLINE is a time of pt_now. When it has
 * passed, the wait or any search of the reader fails. */
pt_status pt_reader_pool_borrow(pt_reader_pool *pool, double deadline, pt_db_reader **reader,
                                pt_error *error);

/* Ends the transaction. Returns STATUS, the outcome of the work, or PT_ERR_BUSY if the deadline has
 * interrupted the work. */
pt_status pt_reader_pool_return(pt_reader_pool *pool, pt_db_reader *reader, pt_status status,
                                pt_error *error);

/* Closes the files if no reader was used for a second. Call it regularly: SQLite can only remove
 * the write-ahead log of a past writer when nobody has the database open. */
void pt_reader_pool_close_idle(pt_reader_pool *pool);

#endif
