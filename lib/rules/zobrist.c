#include "rules/zobrist.h"

#include "base/bytes.h"
#include "base/hash.h"

static uint64_t state_key(const pt_variant_state *state)
{
    const char *counts = (const char *)state + sizeof state->promoted;
    const uint64_t words[] = {state->promoted, pt_load_le64(counts), pt_load_le64(counts + 8)};
    uint64_t key = 0;
    for (size_t i = 0; i < PT_COUNT(words); i++) {
        key = (key ^ words[i]) * PT_GOLDEN;
        key ^= key >> 32;
    }
    return key;
}

/* The placement key of POS, as if it had only the pieces on SQUARES. After the moves of a damaged
 * database, a square may have a colour but no role. */
PT_HOT_INLINE uint64_t key_of_squares(const pt_position *pos, pt_bitboard squares)
{
    uint64_t key = pt_has_variant_state(pos->variant) ? state_key(&pos->state) : 0;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        for (pt_bitboard pieces = pos->by_color[color] & squares; pieces;) {
            pt_square square = pt_pop_lsb(&pieces);
            key ^= pt_zobrist_piece(color, pt_role_at(pos, square), square);
        }
    }
    return key;
}

uint64_t pt_placement_key(const pt_position *pos)
{
    return key_of_squares(pos, PT_ALL_SQUARES);
}

/* Finds the change by playing MOVE, for a variant that plays its moves itself. */
static uint64_t change_by_playing(const pt_position *pos, pt_move move)
{
    pt_position after = *pos;
    pt_play(&after, move);
    pt_bitboard changed = (pt_occupied(pos) ^ pt_occupied(&after)) | pt_bit(pt_move_from(move)) |
                          pt_bit(pt_move_to(move));
    return key_of_squares(pos, changed) ^ key_of_squares(&after, changed);
}

uint64_t pt_placement_change_special(const pt_position *pos, pt_move move)
{
    if (pt_variants[pos->variant].play)
        return change_by_playing(pos, move);
    pt_color us = pos->turn;
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    switch (pt_move_kind(move)) {
    case PT_MOVE_NULL:
        return 0;
    case PT_MOVE_CASTLE:
        return pt_zobrist_piece(us, PT_KING, from) ^ pt_zobrist_piece(us, PT_ROOK, to) ^
               pt_zobrist_piece(us, PT_KING, pt_castle_king_target(move)) ^
               pt_zobrist_piece(us, PT_ROOK, pt_castle_rook_target(move));
    case PT_MOVE_EN_PASSANT:
        return pt_zobrist_piece(us, PT_PAWN, from) ^ pt_zobrist_piece(us, PT_PAWN, to) ^
               pt_zobrist_piece(pt_opponent(us), PT_PAWN, to ^ 8);
    default:
        return pt_zobrist_piece(us, PT_PAWN, from) ^
               pt_zobrist_piece(us, pt_move_promotion(move), to) ^
               pt_zobrist_piece(pt_opponent(us), pt_role_at(pos, to), to);
    }
}

uint64_t pt_polyglot_castling_key(const pt_position *pos)
{
    uint64_t key = 0;
    for (pt_bitboard rooks = pos->castling; rooks;) {
        pt_square rook = pt_pop_lsb(&rooks);
        pt_color color = pt_color_at(pos, rook);
        key ^= pt_polyglot_numbers[PT_FIRST_CASTLING_NUMBER + 2 * color +
                                   (rook < pt_king(pos, color))];
    }
    return key;
}
