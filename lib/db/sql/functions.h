/* The SQL functions of partie, for both partie.so and partie query --sql. partie-query(1) describes
 * them. This module has the scalar ones, and table_functions.h has those that return tables. */
#ifndef PT_DB_SQL_FUNCTIONS_H
#define PT_DB_SQL_FUNCTIONS_H

#include "db/sqlite.h"

/* Registers all functions with HANDLE, and returns SQLite's result code. */
int pt_sql_add_functions(sqlite3 *handle);

#endif
