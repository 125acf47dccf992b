/* The precomputed results of a segment's frequent positions, stored in the table pt_total. With
 * them, a query for an opening position reads one row instead of replaying thousands of games. */
#ifndef PT_DB_CACHED_TOTALS_H
#define PT_DB_CACHED_TOTALS_H

#include "db/connection.h"
#include "db/game_row.h"
#include "db/totals.h"
#include "rules/packed_position.h"

/* Returns the totals of the single game ROW, for a position in which TURN plays MOVE. */
PT_HOT_INLINE pt_move_totals pt_totals_of_game(const pt_row *row, pt_color turn, pt_move move)
{
    uint64_t result = row->numbers[PT_ROW_RESULT];
    uint64_t rating = row->numbers[PT_ROW_WHITE_ELO + turn];
    return (pt_move_totals){.move = move,
                            .last_year = (uint32_t)row->numbers[PT_ROW_YEAR],
                            .games = 1,
                            .white = result == PT_WHITE_WINS,
                            .draws = result == PT_DRAW,
                            .black = result == PT_BLACK_WINS,
                            .rating_sum = rating,
                            .rated = rating > 0,
                            .first_id = row->numbers[PT_ROW_ID]};
}

/* Appends one position and its totals to OUT. Positions that share a short key share a blob. */
void pt_cached_totals_write(pt_buffer *out, const pt_segment *segment,
                            const pt_packed_position *packed, const pt_position_totals *totals);

/* Adds the totals that BLOB holds for POS to TOTALS. Returns PT_END if it does not hold POS, and
 * PT_ERR_FORMAT if it is damaged. */
pt_status pt_cached_totals_read(pt_text blob, const pt_segment *segment, const pt_position *pos,
                                pt_position_totals *totals);

/* Adds the segment's cached totals of POS, whose Zobrist hash is KEY, to TOTALS. Returns false if
 * they are not cached, or on an error. */
bool pt_cached_totals_find(pt_db *db, const pt_segment *segment, const pt_position *pos,
                           uint64_t key, pt_position_totals *totals);

#endif
