/* The table-valued SQL functions position_games, position_moves and game_positions. Each is a row
 * of pt_table_functions. virtual_table.c connects them to SQLite. */
#ifndef PT_DB_SQL_TABLE_FUNCTIONS_H
#define PT_DB_SQL_TABLE_FUNCTIONS_H

#include "db/query/move_table.h"
#include "db/query/target_positions.h"
#include "db/sql/values.h"
#include "notation/fen.h"

enum {
    PT_SQL_MAX_ARGUMENTS = 2
};

/* The state of one call of a function. It can be started again with other arguments. */
typedef struct pt_sql_cursor {
    pt_db *db;
    size_t index;    /* of the row, from 0 */
    pt_move_row row; /* the current row, of any of the functions */

    pt_position pos;
    pt_target_positions targets;
    pt_db_search *search;
    pt_position_totals totals;
    const pt_game *game;
    char fen[PT_FEN_SIZE];
} pt_sql_cursor;

typedef struct pt_table_function {
    const char *name;
    const char *schema; /* the columns, and then the arguments as hidden ones */
    int columns, arguments;
    const char *usage;
    double estimated_rows;

    /* Starts a call. The first argument is present and is not SQL's NULL. An argument that was left
     * out is a null pointer. Returns PT_END if there are no rows. */
    pt_status (*start)(pt_sql_cursor *state, sqlite3_value *const *arguments, pt_error *error);

    /* Fills the cells of row state->index. Returns PT_END after the last row. */
    pt_status (*fill)(pt_sql_cursor *state, pt_error *error);
} pt_table_function;

/* The last entry has no name. */
extern const pt_table_function pt_table_functions[];

/* Frees STATE's contents, and closes its database. */
void pt_sql_cursor_free(pt_sql_cursor *state);

/* Registers each of pt_table_functions as a virtual table, and returns SQLite's result code. */
int pt_sql_add_table_functions(sqlite3 *handle);

#endif
