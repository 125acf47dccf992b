/* The geometry of the board. The tables come from tables.awk. */
#ifndef PT_RULES_ATTACKS_H
#define PT_RULES_ATTACKS_H

#include "base/compiler.h"
#include "rules/types.h"

#pragma GCC visibility push(hidden)
/* What a piece attacks on an empty board. Pawns have their own table, by colour. */
extern const pt_bitboard pt_pseudo_attacks[PT_ROLES][64];
extern const pt_bitboard pt_pawn_attacks[2][64];
extern const pt_bitboard pt_alfil_attacks[64];

/* Each square by itself. */
extern const pt_bitboard pt_square_bits[64];

/* Each of eight bits in a byte of its own. */
extern const uint64_t pt_bits_as_bytes[256];

/* From where a king is attacked, laid out for vectors. The rays, towards higher and lower squares,
 * are two straight ones and two diagonals. NEAR is for the king, knights and pawns of a colour. */
typedef struct pt_attack_rays {
    _Alignas(32) pt_bitboard up[4];
    pt_bitboard down[4], near[2][4];
} pt_attack_rays;
extern const pt_attack_rays pt_rays_to[65]; /* the last, for no king, is empty */

/* For two squares on one line: what lies strictly between them, and what lies from the first
 * (excluded) through the second to the edge. Empty for other pairs. */
extern const pt_bitboard pt_between[64][64];
extern const pt_bitboard pt_ray[64][64];

/* The file and the two diagonals through a square, without the square. */
extern const pt_bitboard pt_line_masks[3][64];

/* A rook's reach along a rank, by its file and by which of the six inner files are taken. */
extern const uint8_t pt_rank_attacks[8][64];
#pragma GCC visibility pop

/* A subtraction borrows up to the first blocker; on the flipped board it finds the other one.
 * This needs 2 kB of tables where magic bitboards need 800, and leaves the cache to the input. */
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

/* SET, moved one rank in the direction of COLOR's pawns. */
PT_HOT_INLINE pt_bitboard pt_forward(pt_color color, pt_bitboard set)
{
    return color == PT_WHITE ? set << 8 : set >> 8;
}

#endif
