/* Converts between SQLite's values and ours, for all of partie's SQL functions. */
#ifndef PT_DB_SQL_VALUES_H
#define PT_DB_SQL_VALUES_H

#include "db/db.h"
#include "db/sqlite.h"

/* Returns SQLite's result code for the error STATUS. */
int pt_sql_result_code(pt_status status);

/* Returns the text of VALUE, which is valid until VALUE changes. */
pt_text pt_sql_value_text(sqlite3_value *value);

/* Loads the game whose id is VALUE, as pt_db_load does. Returns PT_END also if VALUE is not a
 * positive whole number. */
pt_status pt_sql_load_game(pt_db *db, sqlite3_value *value, pt_needs needs, pt_game **game,
                           pt_error *error);

void pt_sql_return_text(sqlite3_context *call, pt_text text);

#endif
