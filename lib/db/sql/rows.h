/* The table-valued functions, apart from SQLite's protocol for them. */
#ifndef PT_DB_SQL_ROWS_H
#define PT_DB_SQL_ROWS_H

#include "db/ask/meanings.h"
#include "db/ask/row.h"
#include "db/sql/functions.h"
#include "notation/fen.h"

enum {
    PT_SQL_MOST_ARGUMENTS = 2
};

/* One walk through the rows of a function. It can be started again with other arguments. */
typedef struct pt_sql_rows {
    pt_db *db;
    size_t index;    /* of the row, from 0 */
    pt_move_row row; /* has room for the cells of every function */

    pt_position pos;
    pt_meanings meanings;
    pt_db_search *search;
    pt_position_totals totals;
    const pt_game *game;
    char fen[PT_FEN_ROOM];
} pt_sql_rows;

typedef struct pt_sql_table {
    const char *name;
    const char *schema; /* the columns, and then the arguments as hidden ones */
    int columns, arguments;
    const char *usage;
    double usual_rows;

    /* The first argument is given and is not SQL's NULL; others may be C's. PT_END: no rows. */
    pt_status (*start)(pt_sql_rows *rows, sqlite3_value *const *arguments, pt_error *error);

    /* Fills the cells of row INDEX; PT_END after the last. */
    pt_status (*fill)(pt_sql_rows *rows, pt_error *error);
} pt_sql_table;

/* Ends with a row that has no name. */
extern const pt_sql_table pt_sql_tables[];

/* Also closes the database. */
void pt_sql_rows_free(pt_sql_rows *rows);

#endif
