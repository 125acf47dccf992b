/* Opens the SQLite file of a database, and notices what other programs do to the file while it is
 * open. The file may come from a stranger, so SQLite is put into its defensive mode. */
#ifndef PT_DB_OPEN_H
#define PT_DB_OPEN_H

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

#endif
