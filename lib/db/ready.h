/* The totals that a segment keeps ready for its frequent positions. */
#ifndef PT_DB_READY_H
#define PT_DB_READY_H

#include "db/row.h"

/* A position in few bytes. Two are equal just if pt_position_equal says so. */
typedef struct pt_stamp {
    char bytes[36];
} pt_stamp;

PT_HOT_INLINE void pt_stamp_of(const pt_position *pos, pt_stamp *stamp)
{
    const pt_bitboard *role = pos->by_role;
    char *to = stamp->bytes;
    pt_store_le64(to, pos->by_color[PT_BLACK]);
    pt_store_le64(to + 8, role[PT_PAWN] | role[PT_BISHOP] | role[PT_QUEEN]);
    pt_store_le64(to + 16, role[PT_KNIGHT] | role[PT_BISHOP] | role[PT_KING]);
    pt_store_le64(to + 24, role[PT_ROOK] | role[PT_QUEEN] | role[PT_KING]);
    to[32] = (char)(pos->castling & 0xff);
    to[33] = (char)(pos->castling >> 56);
    to[34] = (char)pt_en_passant_square(pos);
    to[35] = (char)(pos->turn | (unsigned)(pos->variant == PT_SHATRANJ) << 1);
}

/* For a stamp that pt_stamp_of has made. It is Chess960 only if its castling rights need that. */
void pt_stamp_position(const pt_stamp *stamp, pt_position *pos);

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
void pt_ready_write(pt_buffer *out, const pt_segment *segment, const pt_stamp *stamp,
                    const pt_position_totals *totals);

/* Adds what BLOB has for POS to TOTALS. PT_END if that is nothing, and PT_ERR_FORMAT at damage. */
pt_status pt_ready_read(pt_text blob, const pt_segment *segment, const pt_position *pos,
                        pt_position_totals *totals);

/* Adds the segment's totals of POS, whose pt_key is KEY, if it has them ready. */
bool pt_ready_find(pt_db *db, const pt_segment *segment, const pt_position *pos, uint64_t key,
                   pt_position_totals *totals);

#endif
