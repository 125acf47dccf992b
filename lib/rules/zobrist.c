#include "rules/zobrist.h"

enum {
    FIRST_CASTLING_NUMBER = 768,
    FIRST_EP_FILE_NUMBER = 772,
    TURN_NUMBER = 780
};

uint64_t pt_placement_key(const pt_position *pos)
{
    uint64_t key = 0;
    for (pt_bitboard pieces = pt_occupied(pos); pieces;) {
        pt_square square = pt_pop_lsb(&pieces);
        key ^= pt_zobrist_piece(pt_color_at(pos, square), pt_role_at(pos, square), square);
    }
    return key;
}

uint64_t pt_placement_change_special(const pt_position *pos, pt_move move)
{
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

bool pt_polyglot_has_en_passant(const pt_position *pos)
{
    return pos->ep_square != PT_NO_SQUARE &&
           (pt_pawn_attacks[pt_opponent(pos->turn)][pos->ep_square] &
            pt_pieces(pos, pos->turn, PT_PAWN));
}

uint64_t pt_polyglot_key_from(uint64_t placement, const pt_position *pos)
{
    uint64_t key = placement;
    for (pt_bitboard rooks = pos->castling; rooks;) {
        pt_square rook = pt_pop_lsb(&rooks);
        pt_color color = pt_color_at(pos, rook);
        key ^=
            pt_polyglot_numbers[FIRST_CASTLING_NUMBER + 2 * color + (rook < pt_king(pos, color))];
    }
    if (pt_polyglot_has_en_passant(pos))
        key ^= pt_polyglot_numbers[FIRST_EP_FILE_NUMBER + pt_file_of(pos->ep_square)];
    return pos->turn == PT_WHITE ? key ^ pt_polyglot_numbers[TURN_NUMBER] : key;
}
