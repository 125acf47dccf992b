/* What pieces threaten in one position: their values, attacks, defenders and pins, and the result
 * of an exchange on one square. A piece attacks a square even if it is pinned, or if a piece of its
 * own colour stands there. */
#ifndef PT_RULES_THREATS_H
#define PT_RULES_THREATS_H

#include "rules/position.h"

/* In pawns. The king is worth more than any other piece. */
static inline int pt_role_value(pt_role role)
{
    static const uint8_t values[PT_ROLES] = {0, 1, 3, 3, 5, 9, 99};
    return values[role];
}

static inline int pt_value_at(const pt_position *pos, pt_square square)
{
    return pt_role_value(pt_role_at(pos, square));
}

/* The value of COLOR's pieces minus that of the opponent's. */
int pt_lead(const pt_position *pos, pt_color color);

/* Where the piece of MOVE lands. For castling that is the king. */
static inline pt_square pt_landing_square(pt_move move)
{
    return pt_move_kind(move) == PT_MOVE_CASTLE ? pt_castle_king_target(move) : pt_move_to(move);
}

/* The squares that the piece on SQUARE attacks. There are none if the square is empty. */
PT_HOT_INLINE pt_bitboard pt_attacks_from(const pt_position *pos, pt_square square)
{
    pt_role role = pt_role_at(pos, square);
    return role == PT_PAWN ? pt_pawn_attacks[pt_color_at(pos, square)][square]
                           : pt_attacks(pos, role, square, pt_occupied(pos));
}

/* The pieces of colour BY that attack SQUARE. */
pt_bitboard pt_attackers_of(const pt_position *pos, pt_square square, pt_color by);

/* Whether the piece on SQUARE has no defender, not even behind an enemy slider that attacks it. */
bool pt_is_loose(const pt_position *pos, pt_square square);

/* Whether the piece on SQUARE is attacked and loose, or is attacked by a piece of less value. */
bool pt_is_unsafe(const pt_position *pos, pt_square square);

/* The slider that pins the piece on SQUARE to its king, or PT_NO_SQUARE. */
pt_square pt_pinner(const pt_position *pos, pt_square square);

/* The static exchange value of the legal MOVE: the material that it wins, in pawns, if both sides
 * then capture on its target with their cheapest piece that legally can, for as long as that
 * pays. */
int pt_exchange_value(const pt_position *pos, pt_move move);

/* The best static exchange value of a legal capture from ORIGINS on TARGETS. It is PT_NO_CAPTURE,
 * which is less than any value, if there is none. */
#define PT_NO_CAPTURE (-1000)
int pt_best_capture(const pt_position *pos, pt_bitboard origins, pt_bitboard targets);

#endif
