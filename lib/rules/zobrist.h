/* 64-bit keys of positions. Databases store them, so their values never change. */
#ifndef PT_RULES_ZOBRIST_H
#define PT_RULES_ZOBRIST_H

#include "rules/position.h"

/* Polyglot's random numbers: 768 for pieces, then 4 for castling, 8 for files, 1 for the turn. */
extern const uint64_t pt_polyglot_numbers[781] __attribute__((visibility("hidden")));

PT_HOT_INLINE uint64_t pt_zobrist_piece(pt_color color, pt_role role, pt_square square)
{
    uint64_t any = -(uint64_t)(role != PT_NO_ROLE);
    return pt_polyglot_numbers[((2 * role - 1 - color) * 64 + square) & any] & any;
}

/* The part of both keys that the pieces make. A replay keeps it with pt_placement_change. */
uint64_t pt_placement_key(const pt_position *pos);

uint64_t pt_placement_change_special(const pt_position *pos, pt_move move);

/* What MOVE, not yet played, XORs into the placement key. */
PT_HOT_INLINE uint64_t pt_placement_change(const pt_position *pos, pt_move move)
{
    if (PT_UNLIKELY(pt_move_kind(move) != PT_MOVE_NORMAL))
        return pt_placement_change_special(pos, move);
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    pt_role role = pt_role_at(pos, from);
    return pt_zobrist_piece(pos->turn, role, from) ^ pt_zobrist_piece(pos->turn, role, to) ^
           pt_zobrist_piece(pt_opponent(pos->turn), pt_role_at(pos, to), to);
}

/* The key of POS, given its placement key. Equal positions (pt_position_equal) have equal keys. */
PT_HOT_INLINE uint64_t pt_key_from(uint64_t placement, const pt_position *pos)
{
    uint64_t state = (pos->castling & 0xff) | (pos->castling >> 56) << 8 |
                     (uint64_t)pt_en_passant_square(pos) << 16 | (uint64_t)pos->turn << 24 |
                     (uint64_t)pt_variants[pos->variant].position_class << 25;
    return placement ^ state * UINT64_C(0x9e3779b97f4a7c15);
}

/* Polyglot's key. It counts an en passant square that a pinned pawn cannot use, so it does not
 * decide whether positions are the same. */
uint64_t pt_polyglot_key_from(uint64_t placement, const pt_position *pos);

/* Whether a pawn, pinned or not, attacks the en passant square. */
bool pt_polyglot_has_en_passant(const pt_position *pos);

static inline uint64_t pt_key(const pt_position *pos)
{
    return pt_key_from(pt_placement_key(pos), pos);
}

static inline uint64_t pt_polyglot_key(const pt_position *pos)
{
    return pt_polyglot_key_from(pt_placement_key(pos), pos);
}

#endif
