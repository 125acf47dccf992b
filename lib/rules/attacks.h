/* Attack tables for bitboards, and the attacks of the sliding pieces. tables.awk generates the
 * tables at build time. */
#ifndef PT_RULES_ATTACKS_H
#define PT_RULES_ATTACKS_H

#include "base/compiler.h"
#include "rules/types.h"

#pragma GCC visibility push(hidden)
/* The squares that a piece attacks on an empty board. Pawns have their own table, by colour. */
extern const pt_bitboard pt_pseudo_attacks[PT_ROLES][64];
extern const pt_bitboard pt_pawn_attacks[2][64];
extern const pt_bitboard pt_alfil_attacks[64];

/* pt_bit() as a table, for SIMD code that broadcasts a bitboard from memory. */
extern const pt_bitboard pt_square_bits[64];

/* Spreads the eight bits of the index over eight bytes, each of which is then 0 or 1. */
extern const uint64_t pt_bits_as_bytes[256];

/* The squares from which one square can be attacked, laid out for the SIMD code in simd_board.h. UP
 * has the rays towards higher squares and DOWN those towards lower ones: first the two straight
 * rays, then the two diagonals. NEAR has, for each attacking colour, the squares from which a king,
 * a knight and a pawn attack. */
typedef struct pt_attack_rays {
    _Alignas(32) pt_bitboard up[4];
    pt_bitboard down[4], near[2][4];
} pt_attack_rays;
extern const pt_attack_rays pt_rays_to[65]; /* entry 64 is empty, for a missing king */

/* For two squares on one rank, file or diagonal, pt_between has the squares strictly between them.
 * pt_ray has the squares after the first, through the second, to the edge of the board. Both are
 * empty for other pairs. */
extern const pt_bitboard pt_between[64][64];
extern const pt_bitboard pt_ray[64][64];

/* The file and the two diagonals through a square, without the square. */
extern const pt_bitboard pt_line_masks[3][64];

/* The attacks of a rook along its rank, indexed by its file and by the occupancy of files b to
 * g. */
extern const uint8_t pt_rank_attacks[8][64];
#pragma GCC visibility pop

/* The attacks along one file or diagonal, by hyperbola quintessence. Subtracting the slider's bit
 * borrows up to the first blocker above it, and the same on the byte-swapped board finds the
 * blocker below. This needs 2 kB of tables where magic bitboards need 800 kB, which leaves the CPU
 * cache to the input. */
PT_HOT_INLINE pt_bitboard pt_line_attacks(pt_square square, pt_bitboard line, pt_bitboard occupied)
{
    pt_bitboard up = occupied & line;
    pt_bitboard down = __builtin_bswap64(up) - pt_bit(square ^ 56);
    return ((up - pt_bit(square)) ^ __builtin_bswap64(down)) & line;
}

PT_HOT_INLINE pt_bitboard pt_bishop_attacks(pt_square square, pt_bitboard occupied)
{
    return pt_line_attacks(square, pt_line_masks[1][square], occupied) |
           pt_line_attacks(square, pt_line_masks[2][square], occupied);
}

PT_HOT_INLINE pt_bitboard pt_rook_attacks(pt_square square, pt_bitboard occupied)
{
    unsigned shift = square & 56;
    pt_bitboard rank = pt_rank_attacks[pt_file_of(square)][(occupied >> (shift + 1)) & 63];
    return pt_line_attacks(square, pt_line_masks[0][square], occupied) | rank << shift;
}

/* Shifts SET by one rank in the direction in which COLOR's pawns move. */
PT_HOT_INLINE pt_bitboard pt_forward(pt_color color, pt_bitboard set)
{
    return color == PT_WHITE ? set << 8 : set >> 8;
}

/* The ranks from which a pawn of COLOR may advance two squares. Only horde has pawns on the
 * first. */
PT_HOT_INLINE pt_bitboard pt_double_step_ranks(pt_color color)
{
    return UINT64_C(0xffff) << (48 * color);
}

#endif
