/* The main line of a stored game. Nearly every move is one byte: its target square, and which of
 * the men that aim at it goes there. So a replay generates no moves. */
#ifndef PT_DB_ROW_MOVES_H
#define PT_DB_ROW_MOVES_H

#include "db/game_row.h"
#include "rules/moves.h"

enum {
    PT_LONG_MOVE = 3 /* in the top bits of a move's first byte: a second follows */
};

/* The mover's men that aim at TARGET, whatever stands between. Pawns aim at a square that is taken
 * by capturing, and at an empty one by stepping. */
PT_HOT_INLINE pt_bitboard pt_candidate_movers(const pt_position *pos, pt_square target)
{
    const pt_bitboard *role = pos->by_role;
    pt_color them = pt_opponent(pos->turn);
    pt_bitboard occupied = pt_occupied(pos);
    pt_bitboard behind = pt_forward(them, pt_bit(target));
    behind |= pt_forward(them, behind & ~occupied) & pt_relative_rank(pos->turn, 1);
    pt_bitboard if_taken = -((occupied >> target) & 1);
    pt_bitboard pawns = (pt_pawn_attacks[them][target] & if_taken) | (behind & ~if_taken);
    pt_bitboard steppers = (pawns & role[PT_PAWN]) |
                           (pt_pseudo_attacks[PT_KING][target] & role[PT_KING]) |
                           (pt_pseudo_attacks[PT_KNIGHT][target] & role[PT_KNIGHT]);
    return (steppers & pos->by_color[pos->turn]) | pt_snipers(pos, target, pos->turn);
}

/* Writes MOVE, which is legal in POS, at TO, which has room for two bytes. Returns the end. */
PT_HOT_INLINE char *pt_write_stored_move(char *to, const pt_position *pos, pt_move move)
{
    pt_square from = pt_move_from(move);
    pt_square target = pt_move_to(move);
    pt_bitboard before = pt_candidate_movers(pos, target) & (pt_bit(from) - 1);
    pt_bitboard others = before & (before - 1);
    if (PT_LIKELY(pt_move_kind(move) == PT_MOVE_NORMAL && !pt_more_than_one(others))) {
        *to = (char)(target | ((unsigned)(before != 0) + (others != 0)) << 6);
        return to + 1;
    }
    unsigned promotion = pt_move_promotion(move) ? pt_move_promotion(move) - PT_KNIGHT : 0;
    to[0] = (char)(target | PT_LONG_MOVE << 6);
    to[1] = (char)(from | promotion << 6);
    return to + 2;
}

/* A replay for finding positions. Damaged bytes give senseless moves or none, but do no harm. */
typedef struct pt_replay {
    pt_position pos;
    pt_text rest;
} pt_replay;

/* False if the row's numbers or its start are damaged. */
bool pt_replay_start(pt_replay *replay, const pt_row *row);

pt_move pt_replay_next_long(pt_replay *replay);

/* Takes the next move, for the caller to play. PT_NO_MOVE at the end, where REST is empty, or at
 * damage, where it is not. */
PT_HOT_INLINE pt_move pt_replay_next(pt_replay *replay)
{
    if (PT_UNLIKELY(replay->rest.size == 0))
        return PT_NO_MOVE;
    unsigned byte = (uint8_t)replay->rest.data[0];
    unsigned rank = byte >> 6;
    if (PT_UNLIKELY(rank == PT_LONG_MOVE))
        return pt_replay_next_long(replay);
    pt_bitboard movers = pt_candidate_movers(&replay->pos, byte & 63);
    movers &= movers - (rank > 0);
    movers &= movers - (rank > 1);
    if (PT_UNLIKELY(!movers))
        return PT_NO_MOVE;
    replay->rest = pt_text_after(replay->rest, 1);
    return pt_move_of(pt_lsb(movers), byte & 63, PT_MOVE_NORMAL);
}

/* Reads the start and the main line of ROW into the reader's game, checking that every move is
 * legal, until the reader's watch has seen enough. False at damage. */
bool pt_row_read_moves(const pt_row *row, pt_reader *reader);

#endif
