#include "db/sql/functions.h"

#include "db/sql/table_functions.h"
#include "format/pgn/write.h"

/* Reports STATUS to SQLite if it is an error. PT_END, for a game that does not exist, leaves the
 * result NULL. */
static void return_failure(sqlite3_context *call, pt_status status, const pt_error *error)
{
    if (status == PT_OK || status == PT_END)
        return;
    sqlite3_result_error(call, error->message, -1);
    sqlite3_result_error_code(call, pt_sql_result_code(status));
}

static void game_pgn(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    pt_db *db = NULL;
    pt_game *game = NULL;
    pt_error error;
    pt_status status = pt_db_from_handle(sqlite3_context_db_handle(call), &db, &error);
    if (status == PT_OK)
        status = pt_sql_load_game(db, arguments[0], PT_NEEDS_TREE, &game, &error);
    if (status == PT_OK) {
        pt_buffer pgn = {0};
        pt_walk walk = {0};
        pt_pgn_write(&pgn, game, NULL, &walk);
        if (pgn.failed || walk.failed)
            status = pt_fail_memory(&error);
        else /* The last newline is left out, because a shell prints its own. */
            pt_sql_return_text(call, (pt_text){pgn.data, pgn.size - 1});
        pt_buffer_free(&pgn);
        pt_walk_free(&walk);
    }
    return_failure(call, status, &error);
    pt_db_close(db);
}

static void close_db(void *db)
{
    pt_db_close(db);
}

/* The pt_db is attached to the name argument as auxiliary data. If the name is a constant, SQLite
 * keeps that for the next row, so the database is opened only once. */
static void game_tag(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    pt_db *kept = sqlite3_get_auxdata(call, 1);
    pt_db *db = kept;
    pt_game *game = NULL;
    pt_error error;
    pt_status status = db ? PT_OK : pt_db_from_handle(sqlite3_context_db_handle(call), &db, &error);
    if (status == PT_OK)
        status = pt_sql_load_game(db, arguments[0], PT_NEEDS_TAGS, &game, &error);
    const pt_tag *tag =
        status == PT_OK ? pt_game_find_tag(game, pt_sql_value_text(arguments[1])) : NULL;
    if (tag)
        pt_sql_return_text(call, tag->value);
    return_failure(call, status, &error);
    if (db && !kept)
        sqlite3_set_auxdata(call, 1, db, close_db);
}

int pt_sql_add_functions(sqlite3 *handle)
{
    const int flags = SQLITE_UTF8 | SQLITE_INNOCUOUS;
    int code = pt_sql_add_table_functions(handle);
    if (code == SQLITE_OK)
        code = sqlite3_create_function(handle, "game_pgn", 1, flags, NULL, game_pgn, NULL, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_create_function(handle, "game_tag", 2, flags, NULL, game_tag, NULL, NULL);
    return code;
}
