/* SQLite itself. An extension must call its host's copy, so it defines PT_SQL_EXTENSION. */
#ifndef PT_DB_SQLITE_H
#define PT_DB_SQLITE_H

#ifdef PT_SQL_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

#endif
