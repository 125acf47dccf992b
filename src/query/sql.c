/* --sql */
#include <stdlib.h>

#include "db/sql/functions.h"
#include "query.h"
#include "spool.h"

/* One statement's rows on their way to a table. */
typedef struct result {
    sqlite3_stmt *statement;
    size_t count;
    const char **names;
    pt_cell *cells;
    pt_arena hex_text; /* the blobs of a row */
    pt_buffer row;
    pt_table *table;
} result;

static pt_status refuse_write(pt_error *error)
{
    return pt_fail(error, PT_ERR_USAGE, "--sql only reads; write with the sqlite3 shell");
}

static pt_status fail_sql(sqlite3 *handle, pt_error *error)
{
    if (sqlite3_errcode(handle) == SQLITE_READONLY)
        return refuse_write(error);
    return pt_fail(error, PT_ERR_SYNTAX, "--sql: %s", sqlite3_errmsg(handle));
}

static pt_cell hex_cell(pt_arena *arena, const uint8_t *bytes, size_t size)
{
    char *text = pt_arena_alloc_aligned(arena, 2 * size + 1, 1);
    for (size_t i = 0; text && i < 2 * size; i++)
        text[i] = "0123456789abcdef"[i % 2 ? bytes[i / 2] & 15 : bytes[i / 2] >> 4];
    return text ? pt_cell_text((pt_text){text, 2 * size}) : pt_cell_missing();
}

static pt_cell cell_at(result *rows, int column)
{
    sqlite3_stmt *statement = rows->statement;
    int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL)
        return pt_cell_missing();
    if (type == SQLITE_INTEGER)
        return pt_cell_integer(sqlite3_column_int64(statement, column));
    if (type == SQLITE_FLOAT)
        return pt_cell_fixed(sqlite3_column_double(statement, column), PT_SIGNIFICANT);
    const void *bytes = type == SQLITE_BLOB ? sqlite3_column_blob(statement, column)
                                            : sqlite3_column_text(statement, column);
    size_t size = bytes ? (size_t)sqlite3_column_bytes(statement, column) : 0;
    return type == SQLITE_BLOB ? hex_cell(&rows->hex_text, bytes, size)
                               : pt_cell_text((pt_text){bytes, size});
}

static pt_status open_table(const query *q, result *rows, pt_error *error)
{
    rows->names = calloc(rows->count, sizeof *rows->names);
    rows->cells = calloc(rows->count, sizeof *rows->cells);
    if (!rows->names || !rows->cells)
        return pt_fail_memory(error);
    for (size_t i = 0; i < rows->count; i++)
        if (!(rows->names[i] = sqlite3_column_name(rows->statement, (int)i)))
            return pt_fail_memory(error);
    return pt_table_new(cli_table_style(&q->run, q->to), rows->names, rows->count, &rows->table,
                        error);
}

static pt_status print_sql_row(result *rows, query_spool *spool, pt_error *error)
{
    pt_arena_reset(&rows->hex_text);
    for (size_t i = 0; i < rows->count; i++)
        rows->cells[i] = cell_at(rows, (int)i);
    rows->row.size = 0;
    pt_table_row(rows->table, rows->cells, &rows->row);
    if (rows->hex_text.failed || rows->row.failed)
        return pt_fail_memory(error);
    pt_table_put(rows->table, pt_buffer_text(&rows->row), &spool->text);
    return query_spool_step(spool, error);
}

static pt_status run_statement(query *q, sqlite3_stmt *statement, query_spool *spool, bool *found)
{
    pt_error *error = &q->run.error;
    /* The pragma query_only can be turned off, and lets a change of the journal through. */
    if (!sqlite3_stmt_readonly(statement))
        return refuse_write(error);
    result rows = {.statement = statement, .count = (size_t)sqlite3_column_count(statement)};
    pt_status status = rows.count ? open_table(q, &rows, error) : PT_OK;
    int code = SQLITE_DONE;
    while (status == PT_OK && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        *found = true;
        status = rows.table ? print_sql_row(&rows, spool, error) : PT_OK;
    }
    if (status == PT_OK && code != SQLITE_DONE)
        status = fail_sql(sqlite3_db_handle(statement), error);
    if (status == PT_OK && rows.table)
        pt_table_end(rows.table, &spool->text);
    pt_table_free(rows.table);
    pt_buffer_free(&rows.row);
    pt_arena_free(&rows.hex_text);
    free(rows.names);
    free(rows.cells);
    return status;
}

cli_exit query_sql(query *q)
{
    cli_run *run = &q->run;
    sqlite3 *handle = pt_db_handle(q->db_set.dbs[0]);
    bool found = false;
    query_spool spool = query_spool_for(run);
    if (pt_sql_add_functions(handle) != SQLITE_OK)
        cli_check(run, fail_sql(handle, &run->error));
    for (const char *rest = q->sql; *rest && cli_ok(run);) {
        sqlite3_stmt *statement = NULL;
        if (sqlite3_prepare_v2(handle, rest, -1, &statement, &rest) != SQLITE_OK)
            cli_check(run, fail_sql(handle, &run->error));
        else if (statement)
            cli_check(run, run_statement(q, statement, &spool, &found));
        sqlite3_finalize(statement);
    }

    /* The SQL may have left a transaction open, and so a lock. */
    if (!sqlite3_get_autocommit(handle))
        sqlite3_exec(handle, "ROLLBACK", NULL, NULL, NULL);
    pt_error later;
    cli_check(run, query_spool_end(&spool, cli_ok(run) ? &run->error : &later));
    return found ? CLI_DONE : CLI_NO;
}
