#include "rules/position.h"

#include "base/assert.h"

void pt_put_piece(pt_position *pos, pt_square square, pt_color color, pt_role role)
{
    pt_bitboard bit = pt_bit(square);
    pos->by_role[pos->board[square]] &= ~bit;
    pos->by_color[PT_WHITE] &= ~bit;
    pos->by_color[PT_BLACK] &= ~bit;
    pos->board[square] = (uint8_t)role;
    if (role != PT_NO_ROLE) {
        pos->by_role[role] |= bit;
        pos->by_color[color] |= bit;
    }
}

#define BOTH_BACK_RANKS(files) (UINT64_C(0x0100000000000001) * (files))
#define BACK_RANK PT_ROOK, PT_KNIGHT, PT_BISHOP, PT_QUEEN, PT_KING, PT_BISHOP, PT_KNIGHT, PT_ROOK
#define PAWNS PT_PAWN, PT_PAWN, PT_PAWN, PT_PAWN, PT_PAWN, PT_PAWN, PT_PAWN, PT_PAWN

static const pt_position chess_start = {
    .by_role = {0, UINT64_C(0x00ff00000000ff00), BOTH_BACK_RANKS(0x42), BOTH_BACK_RANKS(0x24),
                BOTH_BACK_RANKS(0x81), BOTH_BACK_RANKS(0x08), BOTH_BACK_RANKS(0x10)},
    .by_color = {UINT64_C(0xffff), UINT64_C(0xffff) << 48},
    .castling = BOTH_BACK_RANKS(0x81),
    .board = {BACK_RANK, PAWNS, [48] = PAWNS, BACK_RANK},
    .ep_square = PT_NO_SQUARE,
    .move_number = 1,
};

void pt_position_start(pt_position *pos, pt_variant variant)
{
    PT_ASSERT(variant < PT_VARIANTS);
    memcpy(pos, &chess_start, sizeof *pos); /* gcc compiles an assignment to slower code */
    pt_position_set_variant(pos, variant);
    if (pt_variants[variant].set_up)
        pt_variants[variant].set_up(pos);
}

bool pt_position_equal(const pt_position *a, const pt_position *b)
{
    return a->by_color[PT_WHITE] == b->by_color[PT_WHITE] &&
           memcmp(a->by_role, b->by_role, sizeof a->by_role) == 0 && a->turn == b->turn &&
           a->castling == b->castling &&
           pt_variants[a->variant].position_class == pt_variants[b->variant].position_class &&
           pt_en_passant_square(a) == pt_en_passant_square(b) &&
           (!pt_has_variant_state(a->variant) ||
            memcmp(&a->state, &b->state, sizeof a->state) == 0);
}

void pt_position_swap_colors(pt_position *pos)
{
    const pt_position old = *pos;
    for (pt_square square = 0; square < 64; square++)
        pt_put_piece(pos, square ^ 56, pt_opponent(pt_color_at(&old, square)),
                     pt_role_at(&old, square));
    pos->castling = __builtin_bswap64(old.castling);
    pos->turn = pt_opponent(old.turn);
    if (old.ep_square != PT_NO_SQUARE)
        pos->ep_square ^= 56;
    pos->state.promoted = __builtin_bswap64(old.state.promoted);
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        memcpy(pos->state.pockets[color], old.state.pockets[pt_opponent(color)], PT_ROLES);
        pos->state.checks[color] = old.state.checks[pt_opponent(color)];
    }
}

pt_bitboard pt_variant_checkers_on(const pt_position *pos, pt_square square, pt_bitboard occupied)
{
    const pt_variant_rules *rules = &pt_variants[pos->variant];
    return rules->checkers_on ? rules->checkers_on(pos, square, occupied)
                              : pt_attackers(pos, square, pt_opponent(pos->turn), occupied);
}

pt_bitboard pt_checkers(const pt_position *pos)
{
    if (pt_has_general_moves(pos->variant)) {
        pt_bitboard king = pt_pieces(pos, pos->turn, PT_KING);
        return king ? pt_variant_checkers_on(pos, pt_lsb(king), pt_occupied(pos)) : 0;
    }
    return pt_attackers(pos, pt_king(pos, pos->turn), pt_opponent(pos->turn), pt_occupied(pos));
}

static void pass_turn(pt_position *pos)
{
    pos->ep_square = PT_NO_SQUARE;
    pos->halfmove_clock++;
    pos->move_number += pos->turn;
    pos->turn = pt_opponent(pos->turn);
}

/* In Chess960 the king and the rook may land on each other's squares, so both are removed first. */
static void castle(pt_position *pos, pt_move move)
{
    pt_color us = pos->turn;
    pt_put_piece(pos, pt_move_from(move), us, PT_NO_ROLE);
    pt_put_piece(pos, pt_move_to(move), us, PT_NO_ROLE);
    pt_put_piece(pos, pt_castle_king_target(move), us, PT_KING);
    pt_put_piece(pos, pt_castle_rook_target(move), us, PT_ROOK);
    pos->castling &= ~pt_relative_rank(us, 0);
    pass_turn(pos);
}

void pt_play_as_chess(pt_position *pos, pt_move move)
{
    pt_color us = pos->turn;
    pt_square to = pt_move_to(move);
    unsigned kind = pt_move_kind(move);
    if (kind == PT_MOVE_NORMAL) {
        pt_play_normal(pos, pt_move_from(move), to, pt_role_at(pos, pt_move_from(move)));
    } else if (kind == PT_MOVE_CASTLE) {
        castle(pos, move);
    } else if (kind == PT_MOVE_NULL) {
        pass_turn(pos);
    } else {
        pt_play_normal(pos, pt_move_from(move), to, PT_PAWN);
        if (kind == PT_MOVE_EN_PASSANT)
            pt_put_piece(pos, to ^ 8, us, PT_NO_ROLE);
        else
            pt_put_piece(pos, to, us, pt_move_promotion(move));
    }
}

void pt_play_special(pt_position *pos, pt_move move)
{
    if (pt_variants[pos->variant].play)
        pt_variants[pos->variant].play(pos, move);
    else
        pt_play_as_chess(pos, move);
}
