/* Reads rows of the table pt_game by id. */
#ifndef PT_DB_ROW_SCAN_H
#define PT_DB_ROW_SCAN_H

#include "db/game_row.h"
#include "db/statement.h"

/* A cursor over the rows. It is fastest if each id follows the last. Set the first two members, and
 * zero the rest. */
typedef struct pt_row_scan {
    pt_db *db;
    bool is_brief; /* read only the columns for replaying and counting */
    pt_statement *statement;
    bool has_row;
    pt_row row; /* valid until the next call */
} pt_row_scan;

/* Reads the first row whose id is at least ID. Returns false if there is none, or on an error. */
bool pt_row_scan_seek(pt_row_scan *rows, uint64_t id);

/* Reads the row ID. Returns false if there is none, or on an error. */
bool pt_row_scan_find(pt_row_scan *rows, uint64_t id);

/* Reads ROW from the result of STATEMENT, whose first columns are PT_ROW_COLUMNS, or
 * PT_ROW_BRIEF_COLUMNS if IS_BRIEF. */
void pt_row_from_result(pt_row *row, pt_statement *statement, bool is_brief);

/* Appends the rows with ids from *NEXT to LAST, as pt_row_pack does, until OUT has SIZE bytes.
 * Advances *NEXT, and releases ROWS. */
void pt_row_scan_pack(pt_row_scan *rows, uint64_t *next, uint64_t last, size_t size,
                      pt_buffer *out);

/* Releases the statement and its lock. ROWS can be used again. */
void pt_row_scan_release(pt_row_scan *rows);

#endif
