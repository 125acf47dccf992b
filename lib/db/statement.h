/* A thin wrapper for SQLite's prepared statements, with a statement cache. Errors are stored in the
 * pt_db (see connection.h), and after one nothing more is executed, so callers need not check each
 * call. */
#ifndef PT_DB_STATEMENT_H
#define PT_DB_STATEMENT_H

#include "db/connection.h"

/* These repeat a row of placeholders for an INSERT of several rows, because starting a statement
 * costs as much as inserting a row. Use INSERT OR FAIL with them, which needs no statement journal.
 */
#define PT_SQL_4_ROWS(row) row ", " row ", " row ", " row
#define PT_SQL_16_ROWS(row) PT_SQL_4_ROWS(PT_SQL_4_ROWS(row))

/* NULL stands for a statement that could not be prepared, and every function accepts it. */
typedef struct pt_statement pt_statement;

/* Returns a prepared statement for TEXT, for the caller's use until pt_sql_release. TEXT must be a
 * static string, because the cache finds statements by its address. */
pt_statement *pt_sql(pt_db *db, const char *text);

/* pt_sql, with numbers bound to the first parameters: PT_SQL(db, "... WHERE id = ?", id). */
#define PT_SQL(db, text, ...)                                                                      \
    pt_sql_bound(db, text, (uint64_t[]){__VA_ARGS__}, PT_COUNT(((uint64_t[]){__VA_ARGS__})))
pt_statement *pt_sql_bound(pt_db *db, const char *text, const uint64_t *numbers, size_t count);

/* Parameters are numbered from 1. Text and blobs are not copied, and empty ones are bound as NULL.
 */
void pt_sql_bind(pt_statement *statement, int parameter, uint64_t number);
void pt_sql_bind_text(pt_statement *statement, int parameter, pt_text text);
void pt_sql_bind_blob(pt_statement *statement, int parameter, pt_text bytes);

/* Sets all parameters to NULL. */
void pt_sql_clear_bindings(pt_statement *statement);

/* Returns true if there is another row. After false, it keeps returning false until pt_sql_reset.
 */
bool pt_sql_step(pt_statement *statement);

/* Columns are numbered from 0. NULL reads as 0 or as empty text. The bytes are valid until the next
 * step. */
uint64_t pt_sql_number(pt_statement *statement, int column);
pt_text pt_sql_bytes(pt_statement *statement, int column);

typedef enum pt_sql_type {
    PT_SQL_NULL,
    PT_SQL_INTEGER,
    PT_SQL_TEXT,
    PT_SQL_BLOB
} pt_sql_type;

typedef struct pt_sql_datum {
    pt_sql_type type;
    uint64_t number; /* 0 unless it is an integer */
    pt_text bytes;   /* empty if it is an integer */
} pt_sql_datum;

/* Reads a column whose type differs from row to row. STATEMENT must have a row. */
pt_sql_datum pt_sql_column(pt_statement *statement, int column);

/* Like pt_sql_number, but 0 if the row has no such column. With SELECT *, this reads a column that
 * an older format lacks. */
uint64_t pt_sql_optional_number(pt_statement *statement, int column);

/* Prepares the statement to run again. Its parameters keep their values until they are bound anew.
 */
void pt_sql_reset(pt_statement *statement);

/* Resets the statement and returns it to the cache. */
void pt_sql_release(pt_statement *statement);

/* Executes TEXT, and returns the first column of its first row, or 0. */
uint64_t pt_sql_value(pt_db *db, const char *text);

/* Runs STATEMENT to its end and releases it. Returns the first column of its first row, or 0. */
uint64_t pt_sql_run(pt_statement *statement);

/* Runs the statements of SCRIPT, which are separated by semicolons. Returns pt_db_ok. */
bool pt_sql_exec(pt_db *db, const char *script);

/* Runs TEXT, which inserts a row of an id and a blob. */
void pt_sql_insert_blob(pt_db *db, const char *text, uint64_t id, pt_text blob);

/* Stores SQLite's last error in DB, with a message for users. Returns false. */
bool pt_sql_fail(pt_db *db);

/* Returns the absolute path of the handle's main database, or a description if it has no file. */
const char *pt_sql_file_name(struct sqlite3 *handle);

/* Frees all cached statements. */
void pt_sql_finalize_all(pt_db *db);

#endif
