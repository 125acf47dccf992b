/* The write transaction: locking, the choice of journal, commit and rollback. However a run ends,
 * the database has all of its changes or none. A new database is built in a temporary file
 * (temp_file.h). An existing one is changed in place, with a write-ahead log (WAL) where that is
 * safe. */
#ifndef PT_DB_WRITE_TRANSACTION_H
#define PT_DB_WRITE_TRANSACTION_H

#include "db/statement.h"
#include "db/write/options.h"
#include "db/write/temp_file.h"

typedef struct pt_transaction {
    pt_db *db;
    pt_buffer path;            /* absolute, with links followed */
    pt_db_temp_file temp_file; /* used only for a new database */
    bool is_in_place, uses_wal, is_replaced;
} pt_transaction;

/* Opens the file db->name and starts a transaction, waiting for other processes as OPTIONS says.
 * Call pt_transaction_end also if this fails. */
bool pt_transaction_begin(pt_transaction *t, pt_db *db, bool may_create,
                          const pt_db_options *options);

/* Asks the kernel to start writing a new database to the disk, so that the commit has less to wait
 * for. */
void pt_transaction_start_writeback(const pt_transaction *t);

/* Fails if another program has replaced the file. This error replaces any earlier one, which it may
 * have caused. Returns pt_db_ok. */
bool pt_transaction_check_file(pt_transaction *t);

/* Commits, and calls pt_transaction_check_file before and after. */
bool pt_transaction_commit(pt_transaction *t);

/* Rolls back what was not committed, and closes DB. */
void pt_transaction_end(pt_transaction *t);

#endif
