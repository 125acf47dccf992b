/* The totals that a segment keeps ready for its frequent positions. */
#ifndef PT_DB_CACHED_TOTALS_H
#define PT_DB_CACHED_TOTALS_H

#include "db/connection.h"
#include "db/game_row.h"
#include "db/totals.h"
#include "rules/packed_position.h"

/* What the game of ROW adds to a position where TURN plays MOVE. */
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

/* Appends one position to the blob of its short key. */
void pt_cached_totals_write(pt_buffer *out, const pt_segment *segment,
                            const pt_packed_position *packed, const pt_position_totals *totals);

/* Adds what BLOB has for POS to TOTALS. PT_END if that is nothing, and PT_ERR_FORMAT at damage. */
pt_status pt_cached_totals_read(pt_text blob, const pt_segment *segment, const pt_position *pos,
                                pt_position_totals *totals);

/* Adds the segment's totals of POS, whose pt_key is KEY, if it has them ready. */
bool pt_cached_totals_find(pt_db *db, const pt_segment *segment, const pt_position *pos,
                           uint64_t key, pt_position_totals *totals);

#endif
