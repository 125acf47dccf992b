/* Prepared statements. A failure is kept in the database, and then nothing more is executed. */
#ifndef PT_DB_STATEMENT_H
#define PT_DB_STATEMENT_H

#include "db/connection.h"

/* For INSERT OR FAIL, which needs no journal of its own. Starting a statement costs as much as a
 * row. */
#define PT_SQL_4_ROWS(row) row ", " row ", " row ", " row
#define PT_SQL_16_ROWS(row) PT_SQL_4_ROWS(PT_SQL_4_ROWS(row))

/* Every function takes NULL for a statement that could not be prepared. */
typedef struct pt_statement pt_statement;

/* A statement for TEXT, which is the caller's alone until pt_sql_release. TEXT must be a literal:
 * statements are kept, and found again by its address. */
pt_statement *pt_sql(pt_db *db, const char *text);

/* pt_sql, with numbers bound to the first parameters: PT_SQL(db, "... WHERE id = ?", id). */
#define PT_SQL(db, text, ...)                                                                      \
    pt_sql_bound(db, text, (uint64_t[]){__VA_ARGS__}, PT_COUNT(((uint64_t[]){__VA_ARGS__})))
pt_statement *pt_sql_bound(pt_db *db, const char *text, const uint64_t *numbers, size_t count);

/* Parameters count from 1. Bytes are borrowed; empty ones are bound as NULL. */
void pt_sql_bind(pt_statement *statement, int parameter, uint64_t number);
void pt_sql_bind_text(pt_statement *statement, int parameter, pt_text text);
void pt_sql_bind_blob(pt_statement *statement, int parameter, pt_text bytes);

/* True if there is a row. Once it has said false, it says so until the statement is rewound. */
bool pt_sql_step(pt_statement *statement);

/* Columns count from 0. NULL is 0, or empty. The bytes last until the next step. */
uint64_t pt_sql_number(pt_statement *statement, int column);
pt_text pt_sql_bytes(pt_statement *statement, int column);

/* Makes the statement ready for new parameters. */
void pt_sql_reset(pt_statement *statement);

/* Gives the statement back. */
void pt_sql_release(pt_statement *statement);

/* Executes TEXT, and returns the first column of its first row, or 0. */
uint64_t pt_sql_value(pt_db *db, const char *text);

/* Runs STATEMENT to its end and releases it. Returns the first column of its first row, or 0. */
uint64_t pt_sql_run(pt_statement *statement);

/* Runs the statements of SCRIPT, which are separated by semicolons. Returns pt_db_ok. */
bool pt_sql_exec(pt_db *db, const char *script);

/* Runs TEXT, which inserts a row of an id and a blob. */
void pt_sql_insert_blob(pt_db *db, const char *text, uint64_t id, pt_text blob);

/* Keeps the handle's last error as the database's failure, and yields false. */
bool pt_sql_fail(pt_db *db);

const char *pt_sql_file_name(struct sqlite3 *handle);

/* Frees all statements. */
void pt_sql_finalize_all(pt_db *db);

#endif
