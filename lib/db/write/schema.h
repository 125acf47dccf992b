/* The tables, views and triggers of a database. Each function returns pt_db_ok. */
#ifndef PT_DB_WRITE_SCHEMA_H
#define PT_DB_WRITE_SCHEMA_H

#include "db/statement.h"

/* Makes a blank database an empty one of ours. */
bool pt_schema_create(pt_db *db);

/* Starts a change of an existing database. It drops the triggers that notice changes made with
 * plain SQL, and brings up to date a database that has none yet or was restored from a dump. */
bool pt_schema_begin_change(pt_db *db);

/* Creates those triggers. It is the last step before a commit. */
bool pt_schema_end_change(pt_db *db);

#endif
