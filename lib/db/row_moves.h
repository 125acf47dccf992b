/* Encodes and decodes the main line of a stored game. Nearly every move takes one byte: its target
 * square, and the index of the moving piece among pt_candidate_movers. So decoding needs no move
 * generation. Castling, promotion, en passant, drops, the null move and a move by the fourth or a
 * later candidate take two bytes. */
#ifndef PT_DB_ROW_MOVES_H
#define PT_DB_ROW_MOVES_H

#include "db/game_row.h"
#include "rules/moves.h"

enum {
    PT_LONG_MOVE = 3, /* in the top two bits of a byte: a second byte follows */

    /* A second byte has the origin, and above it the promotion. No pawn promotes from the first
     * rank, which leaves these values free. */
    PT_STORED_DROP = 1 << 6,          /* plus the role */
    PT_STORED_KING_PROMOTION = 2 << 6 /* plus the file of the origin */
};

/* Returns the pieces of the side to move that could reach TARGET if nothing stood between. A pawn
 * counts if it could capture on an occupied TARGET, or step to an empty one. This definition is
 * part of the file format. */
PT_HOT_INLINE pt_bitboard pt_candidate_movers(const pt_position *pos, pt_square target)
{
    const pt_bitboard *role = pos->by_role;
    pt_color them = pt_opponent(pos->turn);
    pt_bitboard occupied = pt_occupied(pos);
    pt_bitboard behind = pt_forward(them, pt_bit(target));
    behind |= pt_forward(them, behind & ~occupied) & pt_double_step_ranks(pos->turn);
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
    pt_role promotion = pt_move_promotion(move);
    to[0] = (char)(target | PT_LONG_MOVE << 6);
    to[1] = (char)(pt_move_drop(move)     ? PT_STORED_DROP + pt_move_drop(move)
                   : promotion == PT_KING ? PT_STORED_KING_PROMOTION + pt_file_of(from)
                   : promotion            ? from | (promotion - PT_KNIGHT) << 6
                                          : from);
    return to + 2;
}

/* Sets POS to the start of a game of VARIANT whose column "start" is FEN. Returns false if that is
 * damaged. */
bool pt_stored_start(pt_variant variant, pt_text fen, pt_position *pos);

/* The main line of GAME, for passing it between threads. */
static inline pt_text pt_moves_as_bytes(const pt_game *game)
{
    return game->plies ? (pt_text){(const char *)game->moves, game->plies * sizeof(pt_move)}
                       : PT_TEXT("");
}

/* A fast replay that does not check legality, for finding positions. Damaged bytes give wrong moves
 * or none, but never an invalid memory access. */
typedef struct pt_replay {
    pt_position pos;
    pt_text rest;
} pt_replay;

/* Sets up the start position. Returns false if the row's numbers or its FEN are damaged. */
bool pt_replay_start(pt_replay *replay, const pt_row *row);

/* The part of pt_replay_next that decodes a move of two bytes. */
pt_move pt_replay_next_long(pt_replay *replay);

/* Decodes the next move, which the caller must then play on replay->pos. Returns PT_NO_MOVE at the
 * end of the game, where REST is empty, or at damaged bytes, where it is not. */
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

/* Decodes the start position and the main line of ROW into the reader's game, and checks that every
 * move is legal. It stops early if reader->watch says so. Returns false if the row is damaged. */
bool pt_row_read_moves(const pt_row *row, pt_reader *reader);

#endif
