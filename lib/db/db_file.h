/* Opens the SQLite file of a database, and notices what other programs do to the file while it is
 * open. The file may come from a stranger, so SQLite is put into its defensive mode.
 *
 * SQLite keeps journal files beside a database: NAME-journal, NAME-wal and NAME-shm. It overwrites
 * or deletes any file with one of those names, so the pt_journals functions look at them first.
 * Their PATH is the database's, with symbolic links resolved. */
#ifndef PT_DB_DB_FILE_H
#define PT_DB_DB_FILE_H

#include "db/statement.h"

typedef enum pt_db_access {
    PT_DB_READ,
    PT_DB_WRITE,
    PT_DB_CREATE /* the file exists and is empty */
} pt_db_access;

/* Opens PATH as the SQLite handle of DB and, except for PT_DB_CREATE, checks its format. */
bool pt_db_connect(pt_db *db, const char *path, pt_db_access access);

/* Whether the open file has been renamed, deleted or replaced since it was opened. */
bool pt_db_has_moved(const pt_db *db);

/* Whether the file's header, as it is on the disk now, says that it has a write-ahead log (WAL). */
bool pt_db_file_uses_wal(const pt_db *db);

/* Fails if a file has a journal's name but is not a journal. NAME-shm is examined only FOR_WRITING,
 * because closing it drops the locks that other connections of this process have on it. */
bool pt_journals_check(pt_db *db, const char *path, bool for_writing);

bool pt_journals_exist(const char *path);

/* Deletes the journals that an earlier database of this name left. SQLite would otherwise apply
 * them to the new one. Returns pt_db_ok. */
bool pt_journals_remove(pt_db *db, const char *path);

/* As pt_db_open, but waits only BUSY_TIMEOUT_MS for another process's lock. */
pt_status pt_db_open_within(const char *path, int busy_timeout_ms, pt_db **db, pt_error *error);

#endif
