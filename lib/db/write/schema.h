/* Creates the tables, views and triggers of a database, and upgrades one of an older format. Each
 * function returns pt_db_ok. */
#ifndef PT_DB_WRITE_SCHEMA_H
#define PT_DB_WRITE_SCHEMA_H

#include "db/statement.h"

/* Creates the tables and views in an empty SQLite file. */
bool pt_schema_create(pt_db *db);

/* Starts a change of an existing database. It drops the triggers that detect changes made with
 * plain SQL, so that our own changes do not fire them. It also upgrades a database of an older
 * format, and completes one that was restored from a dump. */
bool pt_schema_begin_change(pt_db *db);

/* Creates the triggers again. This is the last step before a commit. */
bool pt_schema_end_change(pt_db *db);

#endif
