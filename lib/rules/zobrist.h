/* Zobrist hashing: a 64-bit key for each position. pt_key is our own, and pt_polyglot_key is the
 * one in Polyglot opening books. Databases store the keys, so their values must never change. */
#ifndef PT_RULES_ZOBRIST_H
#define PT_RULES_ZOBRIST_H

#include "rules/position.h"

/* Polyglot's random numbers: for pieces on squares, then for castling rights, for en passant files
 * and for the turn. */
enum {
    PT_FIRST_CASTLING_NUMBER = 12 * 64,
    PT_FIRST_EP_FILE_NUMBER = PT_FIRST_CASTLING_NUMBER + 4,
    PT_TURN_NUMBER = PT_FIRST_EP_FILE_NUMBER + 8
};
extern const uint64_t pt_polyglot_numbers[PT_TURN_NUMBER + 1] __attribute__((visibility("hidden")));

/* The random number for a piece on a square, or 0 for PT_NO_ROLE. A mask avoids the branch. */
PT_HOT_INLINE uint64_t pt_zobrist_piece(pt_color color, pt_role role, pt_square square)
{
    uint64_t any = -(uint64_t)(role != PT_NO_ROLE);
    return pt_polyglot_numbers[((2 * role - 1 - color) * 64 + square) & any] & any;
}

/* The XOR of the numbers of all pieces, which both keys share, and of a hash of the
 * pt_variant_state. While playing moves, a caller can
 * update it with pt_placement_change instead of computing it again. */
uint64_t pt_placement_key(const pt_position *pos);

/* The slow path of pt_placement_change, for the moves that are not plain. */
uint64_t pt_placement_change_special(const pt_position *pos, pt_move move);

/* The value that MOVE XORs into the placement key. POS is the position before the move. */
PT_HOT_INLINE uint64_t pt_placement_change(const pt_position *pos, pt_move move)
{
    if (!pt_is_plain_move(pos, move))
        return pt_placement_change_special(pos, move);
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    pt_role role = pt_role_at(pos, from);
    return pt_zobrist_piece(pos->turn, role, from) ^ pt_zobrist_piece(pos->turn, role, to) ^
           pt_zobrist_piece(pt_opponent(pos->turn), pt_role_at(pos, to), to);
}

/* The part of a key that does not stand for the pieces. */
PT_HOT_INLINE uint64_t pt_state_key(pt_bitboard castling, pt_square en_passant, pt_color turn,
                                    pt_variant variant)
{
    uint64_t state = (castling & 0xff) | (castling >> 56) << 8 | (uint64_t)en_passant << 16 |
                     (uint64_t)turn << 24 | (uint64_t)pt_variants[variant].position_class << 25;
    return state * UINT64_C(0x9e3779b97f4a7c15);
}

/* The key of POS, given its placement key. Equal positions (pt_position_equal) have equal keys. */
PT_HOT_INLINE uint64_t pt_key_from(uint64_t placement, const pt_position *pos)
{
    return placement ^
           pt_state_key(pos->castling, pt_en_passant_square(pos), pos->turn, pos->variant);
}

/* The part of the Polyglot key that stands for the castling rights. It changes only with them. */
uint64_t pt_polyglot_castling_key(const pt_position *pos);

/* Whether a pawn, pinned or not, attacks the en passant square. */
PT_HOT_INLINE bool pt_polyglot_has_en_passant(const pt_position *pos)
{
    return pt_pawns_near_ep_square(pos) != 0;
}

/* The Polyglot key of POS, given the XOR of its placement key and its castling key. It includes an
 * en passant square even if the capture is illegal because of a pin, so equal positions can have
 * different Polyglot keys. */
PT_HOT_INLINE uint64_t pt_polyglot_key_from(uint64_t key, const pt_position *pos)
{
    if (PT_UNLIKELY(pt_polyglot_has_en_passant(pos)))
        key ^= pt_polyglot_numbers[PT_FIRST_EP_FILE_NUMBER + pt_file_of(pos->ep_square)];
    return pos->turn == PT_WHITE ? key ^ pt_polyglot_numbers[PT_TURN_NUMBER] : key;
}

static inline uint64_t pt_key(const pt_position *pos)
{
    return pt_key_from(pt_placement_key(pos), pos);
}

static inline uint64_t pt_polyglot_key(const pt_position *pos)
{
    return pt_polyglot_key_from(pt_placement_key(pos) ^ pt_polyglot_castling_key(pos), pos);
}

#endif
