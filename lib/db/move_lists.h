/* For each common position of a segment, the games that played each move there: the table
 * pt_move_list. Unlike posting lists, these have no false positives, so a filtered query can count
 * moves without replaying games. They are out of date for the ids that have a tombstone. */
#ifndef PT_DB_MOVE_LISTS_H
#define PT_DB_MOVE_LISTS_H

#include "db/bit_stream.h"
#include "db/connection.h"
#include "rules/packed_position.h"

/* Returns the number of games from which a position of SEGMENT gets lists. Replaying fewer games
 * takes about as long as reading the lists of the start position. */
static inline uint64_t pt_move_lists_min_games(const pt_segment *segment)
{
    return PT_MAX(256, segment->games / 128);
}

/* Appends the list of the COUNT games that play MOVE. GAPS has a varint for each game: the number
 * of ids that are skipped before it. */
void pt_move_list_write(pt_buffer *out, uint32_t span, pt_move move, uint64_t count, pt_text gaps);

/* A cursor over the lists of one position. Zero it before its first use. A copy of it can read
 * the current list for as long as the original is not released, and is not released itself. */
typedef struct pt_move_lists {
    pt_db *db;
    pt_segment segment;
    pt_position pos;
    pt_buffer bytes; /* a copy of the row, so that no statement stays open */
    pt_cursor moves;
    pt_bit_reader bits;
    uint32_t left, next_game;
    unsigned shift;
} pt_move_lists;

/* Places the cursor before the first of LISTS, which pt_move_list_write has made for POS. */
void pt_move_lists_open(pt_move_lists *cursor, pt_db *db, const pt_segment *segment,
                        const pt_position *pos, pt_text lists);

/* The same for the stored lists of POS, whose Zobrist hash is KEY. Returns false if it has none, or
 * on an error. */
bool pt_move_lists_find(pt_move_lists *cursor, pt_db *db, const pt_segment *segment,
                        const pt_position *pos, uint64_t key);

/* Moves to the next list. Its *MOVE is PT_NO_MOVE for the games that end in the position. Returns
 * false after the last, or on an error. */
bool pt_move_lists_next_move(pt_move_lists *cursor, pt_move *move);

/* Reads up to CAPACITY more GAMES of the list, as rising offsets from the segment's first id.
 * Returns their number, which is 0 at the end or on an error. */
size_t pt_move_lists_read(pt_move_lists *cursor, uint32_t *games, size_t capacity);

void pt_move_lists_release(pt_move_lists *cursor);

#endif
