/* partie query --sql: runs the user's statements, and prints each result as a table.
 *
 * A running statement locks the database and cannot be paused. So the output goes through a spool:
 * once the program that reads it stalls, as a pager does, the rest is written to TMPDIR, and is
 * printed after the last statement. */
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/spill.h"
#include "db/sql/functions.h"
#include "query.h"

typedef enum query_spool_mode {
    QUERY_SPOOL_DIRECT, /* the output is a file, which never stalls */
    QUERY_SPOOL_WHILE_READY,
    QUERY_SPOOL_HOLD
} query_spool_mode;

typedef struct query_spool {
    pt_sink *sink;
    query_spool_mode mode;
    pt_buffer text; /* the output that has not been passed on yet */
    pt_spill held;
} query_spool;

enum {
    STALL_MS = 200
};

static query_spool query_spool_for(const cli_run *run)
{
    query_spool spool = {.sink = run->sink, .held = pt_spill_in(NULL, PT_SPILL_BLOCK)};
    bool is_named = run->output && strcmp(run->output, "-") != 0;
    struct stat info;
    if ((is_named ? stat(run->output, &info) : fstat(STDOUT_FILENO, &info)) == 0 &&
        !S_ISREG(info.st_mode))
        spool.mode = is_named ? QUERY_SPOOL_HOLD : QUERY_SPOOL_WHILE_READY;
    return spool;
}

/* Writes TEXT until the output stalls. A pipe that poll calls ready accepts PIPE_BUF bytes without
 * blocking. */
static pt_status write_while_ready(query_spool *spool, pt_text *text, pt_error *error)
{
    pt_status status = PT_OK;
    while (status == PT_OK && text->size && spool->mode == QUERY_SPOOL_WHILE_READY) {
        if (poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, STALL_MS) == 0) {
            spool->mode = QUERY_SPOOL_HOLD;
            break;
        }
        pt_text part = {text->data, PT_MIN(text->size, PIPE_BUF)};
        *text = pt_text_after(*text, part.size);
        status = pt_sink_write(spool->sink, part, error);
        if (status == PT_OK)
            status = pt_sink_flush(spool->sink, error);
    }
    return status;
}

/* Passes spool->text on, if it has grown large enough. */
static pt_status query_spool_step(query_spool *spool, pt_error *error)
{
    if (spool->text.failed)
        return pt_fail_memory(error);
    if (spool->text.size < PT_SPILL_BLOCK)
        return PT_OK;
    pt_text text = pt_buffer_text(&spool->text);
    spool->text.size = 0;
    if (spool->mode == QUERY_SPOOL_DIRECT)
        return pt_sink_write(spool->sink, text, error);
    pt_status status = write_while_ready(spool, &text, error);
    return status == PT_OK && text.size ? pt_spill_write(&spool->held, text, error) : status;
}

static pt_status write_held(query_spool *spool, pt_error *error)
{
    char block[1 << 16];
    pt_status status = spool->held.size ? pt_spill_finish(&spool->held, error) : PT_OK;
    for (uint64_t at = 0; status == PT_OK && at < spool->held.size; at += sizeof block) {
        size_t size = (size_t)PT_MIN(spool->held.size - at, sizeof block);
        status = pt_spill_read(&spool->held, block, size, at, error);
        if (status == PT_OK)
            status = pt_sink_write(spool->sink, (pt_text){block, size}, error);
    }
    return status;
}

/* Writes all the rest, which may block, and frees SPOOL. */
static pt_status query_spool_end(query_spool *spool, pt_error *error)
{
    pt_status status = write_held(spool, error);
    if (status == PT_OK)
        status = pt_sink_drain(spool->sink, &spool->text, error);
    pt_spill_free(&spool->held);
    pt_buffer_free(&spool->text);
    return status;
}

/* The state for printing the result of one statement. */
typedef struct result {
    sqlite3_stmt *statement;
    size_t count;
    const char **names;
    pt_cell *cells;
    pt_arena hex_text; /* the blobs of the current row, in hex */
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
    /* PRAGMA query_only is not enough: the user can turn it off, and it allows a change of the
     * journal mode. */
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
