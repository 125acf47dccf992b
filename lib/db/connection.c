#include "db/connection.h"

#include <stdio.h>
#include <stdlib.h>

bool pt_db_set_status(pt_db *db, pt_status status, const pt_error *error)
{
    if (pt_db_ok(db) && status != PT_OK && status != PT_END) {
        db->status = status;
        db->error = *error;
    }
    return pt_db_ok(db);
}

pt_status pt_db_take_status(pt_db *db, pt_error *error)
{
    pt_status status = db->status;
    if (status != PT_OK && error)
        *error = db->error;
    db->status = PT_OK;
    return status;
}

pt_db *pt_db_new(const char *name)
{
    pt_db *db = calloc(1, sizeof *db);
    if (db && !(db->name = strdup(name))) {
        free(db);
        return NULL;
    }
    return db;
}

bool pt_db_fail(pt_db *db, pt_status status, const char *format, ...)
{
    if (!pt_db_ok(db))
        return false;
    char cause[sizeof db->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    db->status = pt_fail(&db->error, status, "%s: %s", db->name, cause);
    return false;
}

bool pt_db_fail_system(pt_db *db, int errnum, const char *action)
{
    pt_error error;
    return pt_db_set_status(db, pt_fail_system(&error, errnum, action, db->name), &error);
}

bool pt_db_no_memory(pt_db *db)
{
    if (pt_db_ok(db))
        db->status = pt_fail_memory(&db->error);
    return false;
}
