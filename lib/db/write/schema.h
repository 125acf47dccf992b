/* Creates the tables, views and triggers of a database, and updates those of an older one. Each
 * function returns pt_db_ok. */
#ifndef PT_DB_WRITE_SCHEMA_H
#define PT_DB_WRITE_SCHEMA_H

#include "db/statement.h"

/* Creates the tables and views in an empty SQLite file. */
bool pt_schema_create(pt_db *db);

/* Starts a change of an existing database. It drops the triggers that detect changes made with
 * plain SQL, so that our own changes do not fire them. It also updates a database of release 0.1.2,
 * which has no triggers, and one that was restored from a dump. */
bool pt_schema_begin_change(pt_db *db);

/* Creates the triggers again. This is the last step before a commit. */
bool pt_schema_end_change(pt_db *db);

#endif
