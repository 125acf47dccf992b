/* A board whose bitboards stay in SIMD registers, for code that plays many moves in a row:
 * fast_replay_kernel.h and notation/fast_san_kernel.h. It knows only the moves of chess (see
 * pt_has_standard_moves).
 *
 * This file is compiled once for each kind of CPU. The file that includes it defines LANES, the
 * number of bitboards in a vector: 4 for AVX2, and otherwise 2. */
#ifndef PT_RULES_SIMD_BOARD_H
#define PT_RULES_SIMD_BOARD_H

#include "base/bytes.h"
#include "base/cpu.h"
#include "rules/position.h"

typedef pt_bitboard vector __attribute__((vector_size(8 * LANES)));
typedef int64_t signed_vector __attribute__((vector_size(8 * LANES)));

#if LANES == 4
#include <immintrin.h>
#define FOR_CPU PT_FOR_AVX2
#else
#define FOR_CPU
#endif

#define KERNEL FOR_CPU PT_HOT_INLINE

/* Marks a hot loop that needs all the registers for itself, and the rare cases that it calls. */
#define KERNEL_NOINLINE FOR_CPU __attribute__((noinline)) static

#if LANES == 4
KERNEL vector in_each_lane(const pt_bitboard *set)
{
    return (vector)_mm256_broadcast_sd((const void *)set);
}

/* Unlike vector_at, this does not need the SETS to be in memory. */
KERNEL vector vector_of(const pt_bitboard *sets)
{
    return (vector){sets[0], sets[1], sets[2], sets[3]};
}

KERNEL size_t lowest_square(pt_bitboard set)
{
    return _tzcnt_u64(set);
}

KERNEL bool overlap(vector a, vector b)
{
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
}

KERNEL vector swap_pairs(vector sets)
{
    return (vector)_mm256_shuffle_epi32((__m256i)sets, _MM_SHUFFLE(1, 0, 3, 2));
}

/* Spreads the bits for the squares from FIRST on over the bytes of a vector, each 0 or VALUE. */
KERNEL vector bits_as_bytes(pt_bitboard set, size_t first, pt_bitboard value)
{
    const vector byte_bits = (vector){0} + UINT64_C(0x8040201008040201);
    const vector ranks = ((vector){0, 1, 2, 3} + first / 8) * PT_EACH_BYTE;
    const vector spread = (vector)_mm256_shuffle_epi8((__m256i)((vector){0} | set), (__m256i)ranks);
    return (vector)_mm256_cmpeq_epi8((__m256i)(spread & byte_bits), (__m256i)byte_bits) &
           value * PT_EACH_BYTE;
}
#else
KERNEL vector in_each_lane(const pt_bitboard *set)
{
    return (vector){*set, *set};
}

KERNEL vector vector_of(const pt_bitboard *sets)
{
    return (vector){sets[0], sets[1]};
}

KERNEL size_t lowest_square(pt_bitboard set)
{
    return pt_lsb(set);
}

KERNEL bool overlap(vector a, vector b)
{
    return ((a & b)[0] | (a & b)[1]) != 0;
}

KERNEL vector swap_pairs(vector sets)
{
    return (vector){sets[1], sets[0]};
}

KERNEL vector bits_as_bytes(pt_bitboard set, size_t first, pt_bitboard value)
{
    vector bytes;
    for (size_t i = 0; i < LANES; i++)
        pt_store_le64((char *)&bytes + 8 * i, pt_bits_as_bytes[(set >> (first + 8 * i)) & 0xff]);
    return bytes * value;
}
#endif

/* The eight bitboards of a board, in the order of the entries of pt_attack_rays. The first four
 * hold the sliders. The queens appear twice, so that ORing each bitboard with its neighbour gives
 * the straight sliders and the diagonal sliders. */
enum {
    ROOKS,
    QUEENS,
    BISHOPS,
    QUEENS_AGAIN,
    KINGS,
    KNIGHTS,
    PAWNS,
    TARGETS, /* every square moved to so far; this shows lost castling rights */
    SETS,

    HALF = 4 / LANES, /* the number of vectors that hold four bitboards */
    VECTORS = 2 * HALF
};

static const uint8_t set_of_role[PT_ROLES] = {
    [PT_PAWN] = PAWNS, [PT_KNIGHT] = KNIGHTS, [PT_BISHOP] = BISHOPS,
    [PT_ROOK] = ROOKS, [PT_QUEEN] = QUEENS,   [PT_KING] = KINGS,
};

#define ALL PT_ALL_SQUARES

/* For each role, a mask that is all ones in the bitboards that such a piece belongs to. */
_Alignas(32) static const pt_bitboard role_masks[PT_ROLES][SETS] = {
    [PT_PAWN] = {[PAWNS] = ALL, [TARGETS] = ALL},
    [PT_KNIGHT] = {[KNIGHTS] = ALL, [TARGETS] = ALL},
    [PT_BISHOP] = {[BISHOPS] = ALL, [TARGETS] = ALL},
    [PT_ROOK] = {[ROOKS] = ALL, [TARGETS] = ALL},
    [PT_QUEEN] = {[QUEENS] = ALL, [QUEENS_AGAIN] = ALL, [TARGETS] = ALL},
    [PT_KING] = {[KINGS] = ALL, [TARGETS] = ALL},
};

/* When a piece leaves a square, its bit stays set in ROLES; only PIECES shows that the square is
 * empty. A move therefore changes the vectors only at its target, and the CPU can do that before it
 * knows the origin. The struct stays in registers as long as every colour that indexes it is a
 * compile-time constant. */
typedef struct board {
    vector roles[VECTORS];
    pt_bitboard pieces[2];
} board;

KERNEL vector vector_at(const pt_bitboard *sets, size_t index)
{
    vector loaded;
    memcpy(&loaded, sets + LANES * index, sizeof loaded);
    return loaded;
}

/* An assignment would copy in halves of a vector, and loading a whole one then has to wait. */
KERNEL void copy_board(board *to, const board *from)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++)
        to->roles[i] = from->roles[i];
    to->pieces[PT_WHITE] = from->pieces[PT_WHITE];
    to->pieces[PT_BLACK] = from->pieces[PT_BLACK];
}

KERNEL pt_bitboard occupied_on(const board *b)
{
    return b->pieces[PT_WHITE] | b->pieces[PT_BLACK];
}

/* One bitboard of ROLES. It includes squares that have been left, so callers mask it with
 * PIECES. */
KERNEL pt_bitboard squares_in_set(const board *b, size_t set)
{
    union {
        pt_bitboard sets[SETS];
        vector vectors[VECTORS];
    } copy;
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++)
        copy.vectors[i] = b->roles[i];
    return copy.sets[set];
}

KERNEL void load_pieces(board *b, const pt_position *pos)
{
    const pt_bitboard *role = pos->by_role;
    const pt_bitboard sets[SETS] = {role[PT_ROOK], role[PT_QUEEN],  role[PT_BISHOP], role[PT_QUEEN],
                                    role[PT_KING], role[PT_KNIGHT], role[PT_PAWN]};
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++)
        b->roles[i] = vector_of(&sets[LANES * i]);
    b->pieces[PT_WHITE] = pos->by_color[PT_WHITE];
    b->pieces[PT_BLACK] = pos->by_color[PT_BLACK];
}

/* Copies the pieces to POS, and leaves the other fields of POS as they are. */
KERNEL void store_pieces(pt_position *pos, const board *b)
{
#pragma GCC unroll 6
    for (size_t role = PT_PAWN; role < PT_ROLES; role++)
        pos->by_role[role] = squares_in_set(b, set_of_role[role]) & occupied_on(b);
    pos->by_color[PT_WHITE] = b->pieces[PT_WHITE];
    pos->by_color[PT_BLACK] = b->pieces[PT_BLACK];

    const pt_role_planes planes = pt_planes_of(pos);
#pragma GCC unroll 4
    for (size_t first = 0; first < 64; first += sizeof(vector)) {
        const vector roles = bits_as_bytes(planes.ones, first, 1) |
                             bits_as_bytes(planes.twos, first, 2) |
                             bits_as_bytes(planes.fours, first, 4);
        memcpy(pos->board + first, &roles, sizeof roles);
    }
}

/* Moves a piece of COLOR from the square MOVER to *TARGET. MASKS is the row of role_masks for its
 * role. The caller removes a captured piece. */
KERNEL void move_piece(board *b, pt_color color, const pt_bitboard *masks, pt_bitboard mover,
                       const pt_bitboard *target)
{
    const vector entered = in_each_lane(target);
    b->pieces[color] ^= mover ^ *target;
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++)
        b->roles[i] ^= (b->roles[i] ^ vector_at(masks, i)) & entered;
}

/* Plays the castling MOVE of COLOR. In Chess960 a piece may stay or land where the other stood. */
KERNEL void move_king_and_rook(board *b, pt_color color, pt_move move)
{
    const pt_bitboard both = pt_bit(pt_move_from(move)) | pt_bit(pt_move_to(move));
    move_piece(b, color, role_masks[PT_KING], both, &pt_square_bits[pt_castle_king_target(move)]);
    move_piece(b, color, role_masks[PT_ROOK], 0, &pt_square_bits[pt_castle_rook_target(move)]);
}

/* Whether the colour BY attacks SQUARE. It tests several rays at once. On a ray towards higher
 * squares, the nearest piece is the lowest set bit. On a ray towards lower squares it is the
 * highest bit, which is an enemy slider exactly if those sliders form a greater number than the
 * other pieces on the ray. */
KERNEL bool is_attacked(const board *b, size_t square, pt_color by)
{
    const pt_attack_rays *rays = &pt_rays_to[square];
    const vector enemies = (vector){0} | b->pieces[by];
    const vector occupied = (vector){0} | occupied_on(b);
    vector attackers = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < HALF; i++) {
        vector sliders = b->roles[i] | swap_pairs(b->roles[i]);
        vector up = vector_at(rays->up, i) & occupied;
        vector down = vector_at(rays->down, i) & occupied;
        vector enemy_sliders = down & sliders & enemies;
        attackers |=
            (up & -up & sliders) |
            (vector)((signed_vector)enemy_sliders > (signed_vector)(down ^ enemy_sliders)) |
            (vector_at(rays->near[by], i) & b->roles[HALF + i]);
    }
    return overlap(attackers, enemies);
}

KERNEL pt_bitboard king_on(const board *b, pt_color color)
{
    return b->roles[HALF][0] & b->pieces[color];
}

KERNEL bool is_in_check(const board *b, pt_color color)
{
    return is_attacked(b, lowest_square(king_on(b, color)), pt_opponent(color));
}

#endif
