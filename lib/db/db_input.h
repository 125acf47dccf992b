/* A database as an input: its games in batches, in the order of their ids. */
#ifndef PT_DB_DB_INPUT_H
#define PT_DB_DB_INPUT_H

#include "db/db.h"

/* All zeros is closed. It gives the games that were there when it was opened. Between batches
 * it holds no lock, since whoever takes them may stall; see pt_db_unlock. */
typedef struct pt_db_batches {
    pt_db *db;
    uint64_t first, next, last; /* ids */
} pt_db_batches;

/* Opens PATH for part PART, from 1, of PARTS. The parts are ranges of ids. */
pt_status pt_db_batches_open(pt_db_batches *batches, const char *path, uint64_t part,
                             uint64_t parts, pt_error *error);

/* Fills BATCH with about SIZE bytes; PT_END after the last. Where a read fails, the games before
 * it come first. */
pt_status pt_db_batches_next(pt_db_batches *batches, pt_batch *batch, size_t size, pt_error *error);

/* The share that has been read, from 0 to 1. */
double pt_db_batches_progress(const pt_db_batches *batches);

void pt_db_batches_close(pt_db_batches *batches);

#endif
