/* A game as it is stored: one row of pt_game. */
#ifndef PT_DB_GAME_ROW_H
#define PT_DB_GAME_ROW_H

#include "base/bytes.h"
#include "db/statement.h"

/* The columns, in the order of the table. */
typedef enum pt_row_number {
    PT_ROW_ID,
    PT_ROW_VARIANT,
    PT_ROW_RESULT,
    PT_ROW_PLIES,
    PT_ROW_WHITE_ELO, /* from here on 0 is stored as NULL */
    PT_ROW_BLACK_ELO,
    PT_ROW_YEAR,
    PT_ROW_NUMBERS
} pt_row_number;

typedef enum pt_row_text {
    PT_ROW_START,
    PT_ROW_MOVES,
    PT_ROW_EVENT, /* from here on a brief row has nothing */
    PT_ROW_SITE,
    PT_ROW_DATE,
    PT_ROW_ROUND,
    PT_ROW_WHITE,
    PT_ROW_BLACK,
    PT_ROW_ECO,
    PT_ROW_TAGS,
    PT_ROW_NOTES,
    PT_ROW_TEXTS
} pt_row_text;

#define PT_ROW_BRIEF_COLUMNS "id, variant, result, plies, white_elo, black_elo, year, start, moves"
#define PT_ROW_COLUMNS                                                                             \
    PT_ROW_BRIEF_COLUMNS ", event, site, date, round, white, black, eco, tags, notes"

/* Its bytes are borrowed, and nothing in it can be trusted. */
typedef struct pt_row {
    uint64_t numbers[PT_ROW_NUMBERS];
    pt_text texts[PT_ROW_TEXTS];
} pt_row;

/* Whether the numbers are within their bounds. */
bool pt_row_is_plausible(const pt_row *row);

/* A row as one run of bytes, which is how it passes between threads. No file holds this form. */
void pt_row_pack(pt_buffer *out, const pt_row *row);
void pt_row_unpack(pt_cursor *bytes, pt_row *row);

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
