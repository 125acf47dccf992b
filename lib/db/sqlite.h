/* Includes SQLite's header. A loadable extension must call the SQLite of the program that loads it,
 * through sqlite3ext.h, so partie.so is compiled with PT_SQL_EXTENSION. */
#ifndef PT_DB_SQLITE_H
#define PT_DB_SQLITE_H

#ifdef PT_SQL_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

#endif
