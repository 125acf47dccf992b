/* Reads rows of the table pt_game by id. */
#ifndef PT_DB_ROW_SCAN_H
#define PT_DB_ROW_SCAN_H

#include "db/game_row.h"
#include "db/statement.h"

/* Reads rows, fastest in the order of their ids. Set the first two members, and zero the rest. */
typedef struct pt_row_scan {
    pt_db *db;
    bool is_brief; /* it reads just what replaying and counting need */
    pt_statement *statement;
    bool has_row;
    pt_row row; /* lasts until the next call */
} pt_row_scan;

/* Goes to the first row whose id is ID or more. False if there is none, or on a failure. */
bool pt_row_scan_seek(pt_row_scan *rows, uint64_t id);

/* Appends packed rows from *NEXT up to LAST until OUT has SIZE bytes, and moves *NEXT on. */
void pt_row_scan_pack(pt_row_scan *rows, uint64_t *next, uint64_t last, size_t size,
                      pt_buffer *out);

/* Lets go of the table. ROWS can be used again. */
void pt_row_scan_release(pt_row_scan *rows);

#endif
