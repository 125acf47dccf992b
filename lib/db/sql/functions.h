/* The functions that partie adds to SQL, in partie.so and in partie-query alike. */
#ifndef PT_DB_SQL_FUNCTIONS_H
#define PT_DB_SQL_FUNCTIONS_H

#include "db/sqlite.h"

/* Adds all of them to HANDLE, and returns SQLite's result code. */
int pt_sql_add_functions(sqlite3 *handle);

#endif
