/* partie.so compiles this file a second time, to call its host's SQLite. So every call of SQLite
 * that a search needs must be here. */
#include "db/statement.h"

#include <stdlib.h>

#include "db/sqlite.h"

struct pt_statement {
    sqlite3_stmt *handle;
    pt_db *db;
    const char *text;
    bool is_in_use, is_finished;
    pt_statement *next;
};

/* Whether an error means that our own tables are damaged. Our statements can also fail because of a
 * user's index or trigger, for example one that needs a collation of the sqlite3 shell. SQLite has
 * no result code for the difference, so the message must tell. */
static bool is_about_our_schema(int code, const char *message)
{
    if (code == SQLITE_ERROR)
        return strstr(message, "no such table: pt_") || strstr(message, "column");
    return code == SQLITE_CONSTRAINT_PRIMARYKEY || strstr(message, "pt_node.epd");
}

bool pt_sql_fail(pt_db *db)
{
    int code = sqlite3_extended_errcode(db->handle);
    const char *message = sqlite3_errmsg(db->handle);
    if (code == SQLITE_READONLY_DIRECTORY || code == SQLITE_READONLY_ROLLBACK)
        return pt_db_fail(db, PT_ERR_IO,
                          "you need permission to write to the database and to its folder");
    switch (code & 0xff) {
    case SQLITE_NOMEM:
        return pt_db_no_memory(db);
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return pt_db_fail(db, PT_ERR_BUSY, "another process keeps the database locked");
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
        if (is_about_our_schema(code, message))
            return PT_DB_DAMAGED(db, "%s", message);
        return pt_db_fail(db, PT_ERR_USAGE,
                          "a table, index or trigger of your own caused an error: %s", message);
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
    case SQLITE_MISMATCH:
        return PT_DB_DAMAGED(db, "%s", message);
    case SQLITE_IOERR:
        return pt_db_fail(db, PT_ERR_IO, "cannot %s: %s",
                          code == SQLITE_IOERR_READ ? "read" : "write", message);
    default:
        return pt_db_fail(db, PT_ERR_IO, "%s", message);
    }
}

pt_statement *pt_sql(pt_db *db, const char *text)
{
    if (!pt_db_ok(db))
        return NULL;
    pt_statement *statement = db->statements;
    while (statement && (statement->text != text || statement->is_in_use))
        statement = statement->next;
    if (statement) {
        statement->is_in_use = true;
        return statement;
    }
    statement = malloc(sizeof *statement);
    if (!statement) {
        pt_db_no_memory(db);
        return NULL;
    }
    *statement = (pt_statement){.db = db, .text = text, .is_in_use = true, .next = db->statements};
    if (sqlite3_prepare_v2(db->handle, text, -1, &statement->handle, NULL) != SQLITE_OK) {
        pt_sql_fail(db);
        free(statement);
        return NULL;
    }
    db->statements = statement;
    return statement;
}

static void check_binding(const pt_statement *statement, int code)
{
    if (code != SQLITE_OK)
        pt_sql_fail(statement->db);
}

void pt_sql_bind(pt_statement *statement, int parameter, uint64_t number)
{
    if (statement)
        check_binding(statement, sqlite3_bind_int64(statement->handle, parameter, (int64_t)number));
}

pt_statement *pt_sql_bound(pt_db *db, const char *text, const uint64_t *numbers, size_t count)
{
    pt_statement *statement = pt_sql(db, text);
    for (size_t i = 0; i < count; i++)
        pt_sql_bind(statement, (int)i + 1, numbers[i]);
    return statement;
}

/* SQLite takes sizes as int. A size that is clamped here is above its limit, so it reports an
 * error. */
static int size_of(pt_text bytes)
{
    return (int)PT_MIN(bytes.size, INT32_MAX);
}

void pt_sql_bind_text(pt_statement *statement, int parameter, pt_text text)
{
    if (statement)
        check_binding(statement,
                      sqlite3_bind_text(statement->handle, parameter, text.size ? text.data : NULL,
                                        size_of(text), SQLITE_STATIC));
}

void pt_sql_bind_blob(pt_statement *statement, int parameter, pt_text bytes)
{
    if (statement)
        check_binding(statement, sqlite3_bind_blob(statement->handle, parameter,
                                                   bytes.size ? bytes.data : NULL, size_of(bytes),
                                                   SQLITE_STATIC));
}

void pt_sql_clear_bindings(pt_statement *statement)
{
    if (statement)
        sqlite3_clear_bindings(statement->handle);
}

bool pt_sql_step(pt_statement *statement)
{
    if (!statement || statement->is_finished || !pt_db_ok(statement->db))
        return false;
    int code = sqlite3_step(statement->handle);
    if (code == SQLITE_ROW)
        return true;
    statement->is_finished = true;
    return code != SQLITE_DONE && pt_sql_fail(statement->db);
}

uint64_t pt_sql_number(pt_statement *statement, int column)
{
    return statement ? (uint64_t)sqlite3_column_int64(statement->handle, column) : 0;
}

uint64_t pt_sql_optional_number(pt_statement *statement, int column)
{
    bool exists = statement && column < sqlite3_column_count(statement->handle);
    return exists ? pt_sql_number(statement, column) : 0;
}

pt_text pt_sql_bytes(pt_statement *statement, int column)
{
    const char *data = statement ? sqlite3_column_blob(statement->handle, column) : NULL;
    if (!data)
        return PT_TEXT("");
    return (pt_text){data, (size_t)sqlite3_column_bytes(statement->handle, column)};
}

/* One thread at a time uses a connection, so the value needs no protection by a mutex. */
pt_sql_datum pt_sql_column(pt_statement *statement, int column)
{
    sqlite3_value *value = sqlite3_column_value(statement->handle, column);
    int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER)
        return (pt_sql_datum){PT_SQL_INTEGER, (uint64_t)sqlite3_value_int64(value), PT_TEXT("")};
    const char *data = type == SQLITE_NULL ? NULL : sqlite3_value_blob(value);
    if (!data)
        return (pt_sql_datum){PT_SQL_NULL, 0, PT_TEXT("")};
    return (pt_sql_datum){type == SQLITE_BLOB ? PT_SQL_BLOB : PT_SQL_TEXT, 0,
                          (pt_text){data, (size_t)sqlite3_value_bytes(value)}};
}

void pt_sql_reset(pt_statement *statement)
{
    if (!statement)
        return;
    sqlite3_reset(statement->handle); /* its result only repeats the last step's error */
    statement->is_finished = false;
}

void pt_sql_release(pt_statement *statement)
{
    pt_sql_reset(statement);
    if (statement)
        statement->is_in_use = false;
}

uint64_t pt_sql_run(pt_statement *statement)
{
    uint64_t value = pt_sql_step(statement) ? pt_sql_number(statement, 0) : 0;
    while (pt_sql_step(statement))
        continue;
    pt_sql_release(statement);
    return value;
}

uint64_t pt_sql_value(pt_db *db, const char *text)
{
    return pt_sql_run(pt_sql(db, text));
}

bool pt_sql_exec(pt_db *db, const char *script)
{
    return pt_db_ok(db) &&
           (sqlite3_exec(db->handle, script, NULL, NULL, NULL) == SQLITE_OK || pt_sql_fail(db));
}

void pt_sql_insert_blob(pt_db *db, const char *text, uint64_t id, pt_text blob)
{
    pt_statement *insert = PT_SQL(db, text, id);
    pt_sql_bind_blob(insert, 2, blob);
    pt_sql_run(insert);
}

const char *pt_sql_file_name(struct sqlite3 *handle)
{
    const char *name = sqlite3_db_filename(handle, "main");
    return name && *name ? name : "the main database";
}

void pt_sql_finalize_all(pt_db *db)
{
    while (db->statements) {
        pt_statement *statement = db->statements;
        db->statements = statement->next;
        sqlite3_finalize(statement->handle);
        free(statement);
    }
}
