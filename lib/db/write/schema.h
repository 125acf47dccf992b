/* The tables and views of a database. */
#ifndef PT_DB_WRITE_SCHEMA_H
#define PT_DB_WRITE_SCHEMA_H

#include "db/sql.h"

/* Makes a blank database an empty one of ours. Returns pt_db_ok. */
bool pt_schema_create(pt_db *db);

#endif
