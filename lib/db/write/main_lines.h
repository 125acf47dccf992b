/* A compact copy of the main lines of a range of games, from which the position index is built.
 * SQLite serves one thread at a time, but all threads can replay these at once. What does not fit
 * in memory is spilled. */
#ifndef PT_DB_WRITE_MAIN_LINES_H
#define PT_DB_WRITE_MAIN_LINES_H

#include "base/spill.h"
#include "db/connection.h"
#include "db/game_row.h"
#include "db/write/options.h"

/* The games are divided into groups, which have fewer ids than this. */
enum {
    PT_GROUP_BITS = 10,
    PT_GROUP_LIMIT = (1 << PT_GROUP_BITS) - 1
};

typedef struct pt_line_group {
    uint64_t first_id;
    uint64_t start; /* the offset of its bytes */
} pt_line_group;

typedef struct pt_main_lines {
    pt_db *db;
    size_t memory;
    uint64_t games;
    uint64_t positions; /* with those of variations */

    pt_line_group *groups;
    size_t group_count, group_capacity;
    pt_buffer bytes; /* the first groups */
    pt_spill spill;  /* the later ones */
    pt_buffer last;  /* the group that is being filled */
} pt_main_lines;

/* Returns an empty list that keeps up to MEMORY bytes in memory. Its errors are stored in DB. */
pt_main_lines pt_main_lines_for(pt_db *db, size_t memory);

/* Adds a game, whose id is above the previous one. It takes the numbers and the start of ROW. MOVES
 * are the bytes of an array of pt_move. */
void pt_main_lines_add(pt_main_lines *lines, const pt_row *row, pt_text moves,
                       pt_text variation_keys);

/* Ends the adding. Returns pt_db_ok. */
bool pt_main_lines_finish(pt_main_lines *lines);

/* Adds the stored games with ids from FIRST to LAST, without their variations, and finishes. */
bool pt_main_lines_load(pt_main_lines *lines, const pt_db_options *options, uint64_t first,
                        uint64_t last);

/* What is kept of a game before its start, its moves and its variation keys. */
typedef struct pt_line_header {
    uint32_t ratings[2];
    uint32_t variation_keys_size;
    uint16_t offset; /* of its id from the group's first */
    uint16_t plies, year;
    uint16_t start_size;
    uint8_t variant, result;
} pt_line_header;

/* The games of one group. */
typedef struct pt_line_cursor {
    pt_cursor bytes;
    uint64_t first_id;

    /* The current game. */
    pt_line_header header;
    pt_position start;
    const pt_move *moves;
    pt_text variation_keys;
} pt_line_cursor;

/* Places CURSOR before the first game of GROUP, which may be read into SCRATCH. Any thread may call
 * this. */
pt_status pt_main_lines_open(const pt_main_lines *lines, size_t group, pt_buffer *scratch,
                             pt_line_cursor *cursor, pt_error *error);

/* Returns false after the last game. */
bool pt_line_cursor_next(pt_line_cursor *cursor);

void pt_main_lines_free(pt_main_lines *lines);

#endif
