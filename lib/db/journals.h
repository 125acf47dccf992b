/* The files that SQLite keeps beside a database: NAME-journal, NAME-wal and NAME-shm. SQLite
 * overwrites or deletes any file that has one of those names, so we look at them first.
 *
 * PATH is always that of the database, with links followed. */
#ifndef PT_DB_JOURNALS_H
#define PT_DB_JOURNALS_H

#include "db/connection.h"

/* Fails if one of the files exists and is not SQLite's. NAME-shm is examined only FOR_WRITING,
 * because closing it drops the locks that other connections of this process have on it. */
bool pt_journals_check(pt_db *db, const char *path, bool for_writing);

bool pt_journals_exist(const char *path);

/* Deletes the files that an earlier database of this name left. SQLite would otherwise apply them
 * to the present one. Returns pt_db_ok. */
bool pt_journals_remove(pt_db *db, const char *path);

#endif
