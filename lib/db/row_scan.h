/* Reads the rows of games by id, from the table pt_row with its dictionary, or from the table
 * pt_game of an older format. */
#ifndef PT_DB_ROW_SCAN_H
#define PT_DB_ROW_SCAN_H

#include "db/dictionary.h"
#include "db/game_row.h"

/* A cursor over the rows. It is fastest if each id follows the last. Set the first two members, and
 * zero the rest. */
typedef struct pt_row_scan {
    pt_db *db;
    bool is_brief; /* read only the columns for replaying and counting */
    pt_statement *statement;
    bool has_row;
    pt_row row; /* valid until the next call */

    bool is_packed; /* STATEMENT reads pt_row */
    pt_dictionary_cursor dictionary;
    pt_buffer texts, notes;
} pt_row_scan;

/* Reads the first row whose id is at least ID. Returns false if there is none, or on an error. */
bool pt_row_scan_seek(pt_row_scan *rows, uint64_t id);

/* Reads the row ID. Returns false if there is none, or on an error. */
bool pt_row_scan_find(pt_row_scan *rows, uint64_t id);

/* Reads the next row. To read the result of your own query for PT_ROW_COLUMNS, set rows->statement
 * and call only this function. Returns false after the last row, or on an error. */
bool pt_row_scan_next(pt_row_scan *rows);

/* Appends the rows with ids from *NEXT to LAST, as pt_row_pack does, until OUT has SIZE bytes.
 * Advances *NEXT, and releases ROWS. */
void pt_row_scan_pack(pt_row_scan *rows, uint64_t *next, uint64_t last, size_t size,
                      pt_buffer *out);

/* Releases the statement, its lock and the memory. ROWS can be used again. */
void pt_row_scan_release(pt_row_scan *rows);

#endif
