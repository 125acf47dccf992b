/* Computes the Zobrist keys (pt_key) of all positions of a line of legal moves. */
#ifndef PT_RULES_LINE_KEYS_H
#define PT_RULES_LINE_KEYS_H

#include "rules/position.h"

/* What a key of chess depends on. A move updates this faster than a pt_position. */
typedef struct pt_key_board {
    uint8_t pieces[64];   /* the row of each piece in pt_polyglot_numbers */
    uint64_t numbers[64]; /* of the piece on each square, or 0 */
    uint64_t placement;
    pt_bitboard castling;
    pt_bitboard guarded;    /* a move from or to these squares may take a castling right */
    uint64_t state_keys[2]; /* the rest of the key, for each side to move and no en passant */
} pt_key_board;

/* Most lines have the start of the one before, so its board is kept. Zero this before first use. */
typedef struct pt_line_hasher {
    pt_position start;
    pt_key_board board;
} pt_line_hasher;

/* Sets COUNT + 1 KEYS: that of START, and that of the position after each move. */
void pt_line_keys(pt_line_hasher *hasher, const pt_position *start, const pt_move *moves,
                  size_t count, uint64_t *keys);

/* The same, by playing the moves on a pt_position. It takes three times as long. */
void pt_line_keys_by_playing(const pt_position *start, const pt_move *moves, size_t count,
                             uint64_t *keys);

#endif
