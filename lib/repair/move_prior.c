#include "repair/move_prior.h"

enum {
    QUIET = 6,
    PER_PAWN = 3
};

static const int values[PT_ROLES] = {0, 1, 3, 3, 5, 9, 20};

/* Returns the material that the mover can lose on the target square, after one exchange. */
static int risk(const pt_position *pos, pt_move move)
{
    pt_square to = pt_move_to(move);
    pt_bitboard occupied = pt_occupied(pos) & ~pt_bit(pt_move_from(move));
    pt_bitboard enemies = pt_attackers(pos, to, pt_opponent(pos->turn), occupied);
    if (!enemies)
        return 0;
    int stake = values[pt_role_at(pos, pt_move_from(move))];
    if (!(pt_attackers(pos, to, pos->turn, occupied) & occupied))
        return stake;
    pt_role least = PT_PAWN;
    while (least < PT_KING && !(enemies & pos->by_role[least]))
        least++;
    return PT_MAX(stake - values[least], 0);
}

int pt_move_prior_cost(const pt_position *pos, pt_move move)
{
    pt_role promotion = pt_move_promotion(move);
    if (promotion)
        return promotion == PT_QUEEN ? 0 : PT_MAX_PRIOR_COST;
    if (pt_move_kind(move) != PT_MOVE_NORMAL)
        return 0;
    int cost = QUIET - PER_PAWN * (values[pt_captured(pos, move)] - risk(pos, move));
    return PT_MAX(0, PT_MIN(cost, PT_MAX_PRIOR_COST));
}
