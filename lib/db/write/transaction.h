/* A writer's hold on the file. However it ends, the database has all of the changes or none. */
#ifndef PT_DB_WRITE_TRANSACTION_H
#define PT_DB_WRITE_TRANSACTION_H

#include "db/statement.h"
#include "db/write/temp_file.h"

typedef struct pt_transaction {
    pt_db *db;
    pt_buffer path;            /* absolute, with links followed */
    pt_db_temp_file temp_file; /* of a new database */
    bool is_in_place, uses_wal, is_replaced;
} pt_transaction;

/* Connects DB to the file of its name, waiting up to WAIT seconds for other processes. End the
 * transaction after a failure too. */
bool pt_transaction_begin(pt_transaction *t, pt_db *db, bool may_create, unsigned wait);

/* Starts writing a draft's pages to the disk, so that the commit has less to wait for. */
void pt_transaction_start_writeback(const pt_transaction *t);

/* Fails if another program has replaced the file. That takes the place of any earlier failure,
 * which it may have caused. Returns pt_db_ok. */
bool pt_transaction_check_file(pt_transaction *t);

/* It makes that check too. */
bool pt_transaction_commit(pt_transaction *t);

/* Undoes what was not committed, and closes DB. */
void pt_transaction_end(pt_transaction *t);

#endif
