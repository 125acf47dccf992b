#include "rules/threats.h"

#include "rules/moves.h"

int pt_lead(const pt_position *pos, pt_color color)
{
    int lead = 0;
    for (pt_role role = PT_PAWN; role < PT_KING; role++)
        lead += pt_role_value(role) * (2 * (int)pt_popcount(pt_pieces(pos, color, role)) -
                                       (int)pt_popcount(pos->by_role[role]));
    return lead;
}

pt_bitboard pt_attackers_of(const pt_position *pos, pt_square square, pt_color by)
{
    return pt_attackers(pos, square, by, pt_occupied(pos));
}

bool pt_is_loose(const pt_position *pos, pt_square square)
{
    pt_color owner = pt_color_at(pos, square);
    if (pt_attackers_of(pos, square, owner))
        return false;
    pt_color enemy = pt_opponent(owner);
    pt_bitboard sliders = pt_attackers_of(pos, square, enemy) & pt_snipers(pos, square, enemy);
    return !sliders || !pt_attackers(pos, square, owner, pt_occupied(pos) ^ sliders);
}

bool pt_is_unsafe(const pt_position *pos, pt_square square)
{
    pt_bitboard attackers = pt_attackers_of(pos, square, pt_opponent(pt_color_at(pos, square)));
    for (pt_bitboard rest = attackers; rest;)
        if (pt_value_at(pos, pt_pop_lsb(&rest)) < pt_value_at(pos, square))
            return true;
    return attackers && pt_is_loose(pos, square);
}

pt_square pt_pinner(const pt_position *pos, pt_square square)
{
    pt_color owner = pt_color_at(pos, square);
    pt_square king = pt_king(pos, owner);
    pt_bitboard snipers = pt_snipers(pos, king, pt_opponent(owner)) & pt_ray[king][square];
    while (snipers) {
        pt_square sniper = pt_pop_lsb(&snipers);
        if ((pt_between[king][sniper] & pt_occupied(pos)) == pt_bit(square))
            return sniper;
    }
    return PT_NO_SQUARE;
}

/* The material that MOVE captures, plus what it gains by promoting. */
static int material_won(const pt_position *pos, pt_move move)
{
    pt_role promotion = pt_move_promotion(move);
    return pt_role_value(pt_captured(pos, move)) + (promotion ? pt_role_value(promotion) - 1 : 0);
}

/* The legal capture on TARGET by the cheapest piece, or PT_NO_MOVE. */
static pt_move cheapest_capture(const pt_position *pos, pt_square target)
{
    pt_bitboard attackers = pt_attackers_of(pos, target, pos->turn);
    for (pt_role role = PT_PAWN; attackers && role <= PT_KING; role++) {
        bool promotes = role == PT_PAWN && (pt_bit(target) & PT_BACK_RANKS);
        /* Equal pieces are tried from the mover's side, so that both colours get one answer. */
        pt_bitboard rest = attackers & pos->by_role[role];
        for (rest = pos->turn == PT_WHITE ? rest : __builtin_bswap64(rest); rest;) {
            pt_square from = pt_pop_lsb(&rest) ^ (56 * pos->turn);
            pt_move move = pt_move_of(from, target, promotes ? PT_QUEEN : PT_MOVE_NORMAL);
            if (pt_is_legal(pos, move))
                return move;
        }
    }
    return PT_NO_MOVE;
}

int pt_exchange_value(const pt_position *pos, pt_move move)
{
    if (move == PT_NULL_MOVE || pt_move_kind(move) == PT_MOVE_CASTLE)
        return 0;
    int gains[64] = {0}; /* each capture removes a piece */
    size_t count = 0;
    pt_position now = *pos;
    for (pt_square target = pt_move_to(move); move; move = cheapest_capture(&now, target)) {
        gains[count++] = material_won(&now, move);
        pt_play(&now, move);
    }
    /* A side makes its capture only if that wins more than the rest of the exchange loses. */
    for (; count > 1; count--)
        gains[count - 2] -= gains[count - 1] > 0 ? gains[count - 1] : 0;
    return gains[0];
}

int pt_best_capture(const pt_position *pos, pt_bitboard origins, pt_bitboard targets)
{
    pt_move_list captures;
    pt_legal_moves_between(pos, origins, targets & pos->by_color[pt_opponent(pos->turn)],
                           &captures);
    int best = PT_NO_CAPTURE;
    for (size_t i = 0; i < captures.count; i++) {
        int value = pt_exchange_value(pos, captures.moves[i]);
        best = value > best ? value : best;
    }
    return best;
}
