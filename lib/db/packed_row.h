/* The layout of the table pt_row, which holds the games in format 3. pt_game is a view of it. Some
 * numbers share a column, and a text may be replaced by its id in the dictionary (dictionary.h).
 *
 * row_scan.c reads this layout, write/insert_queue.c writes it, and write/game_table.c says the
 * same in SQL. */
#ifndef PT_DB_PACKED_ROW_H
#define PT_DB_PACKED_ROW_H

#define PT_PACKED_BRIEF_COLUMNS "id, numbers, ratings, line"
#define PT_PACKED_COLUMNS                                                                          \
    PT_PACKED_BRIEF_COLUMNS ", event, site, date, round, white, black, eco, shared, tags, notes"

enum {
    PT_PACKED_ID,
    PT_PACKED_NUMBERS,
    PT_PACKED_RATINGS,
    PT_PACKED_LINE,                         /* the start position, and then the moves */
    PT_PACKED_EVENT,                        /* the columns up to "eco" follow as in pt_row_text */
    PT_PACKED_SHARED = PT_PACKED_EVENT + 7, /* the ids of the parts that "tags" starts with */
    PT_PACKED_TAGS,
    PT_PACKED_NOTES,
    PT_PACKED_COLUMN_COUNT
};

/* The lowest bit of each number. The result, White's rating and the first shared part start at 0.
 * SQLite stores a small integer in few bytes, so the numbers that are mostly 0 come last. */
enum {
    PT_YEAR_SHIFT = 2,
    PT_PLIES_SHIFT = 16,
    PT_VARIANT_SHIFT = 32,
    PT_START_SIZE_SHIFT = 40,
    PT_BLACK_ELO_SHIFT = 17,
    PT_OPENING_SHIFT = 32
};

/* A date such as 2025.05.?? is stored as the integer -(32 * month + day), with 0 for "??". Its year
 * is the one among the numbers. */
enum {
    PT_MONTH_SHIFT = 5,
    PT_PACKED_DATES = 13 << PT_MONTH_SHIFT
};

/* A site that is stored as a blob has lost this prefix. Every game of Lichess has its own site. */
#define PT_SITE_PREFIX "https://lichess.org/"

#endif
