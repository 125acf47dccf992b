#include "db/totals.h"

#include <stdlib.h>

#include "base/buffer.h"

bool pt_position_totals_add(pt_position_totals *totals, const pt_move_totals *more)
{
    size_t i = 0;
    while (i < totals->count && totals->moves[i].move != more->move)
        i++;
    if (i == totals->count) {
        if (!PT_RESERVE(totals->moves, totals->capacity, totals->count + 1))
            return false;
        totals->moves[totals->count++] = (pt_move_totals){.move = more->move};
    }
    pt_move_totals_add(&totals->moves[i], more);
    pt_move_totals_add(&totals->all, more);
    return true;
}

static size_t find_side(const pt_position_totals *totals, pt_move move)
{
    size_t i = 0;
    while (i < totals->side_count && totals->sides[i].move != move)
        i++;
    return i;
}

static void count_side(pt_side_totals *side, unsigned half_points)
{
    side->finished++;
    side->half_points += half_points;
    side->wins += half_points == 2;
    side->losses += half_points == 0;
}

bool pt_position_totals_add_side(pt_position_totals *totals, pt_move move, unsigned half_points)
{
    size_t i = find_side(totals, move);
    if (i == totals->side_count) {
        if (!PT_RESERVE(totals->sides, totals->side_capacity, i + 1))
            return false;
        totals->sides[totals->side_count++] = (pt_side_totals){.move = move};
    }
    count_side(&totals->sides[i], half_points);
    count_side(&totals->all_sides, half_points);
    return true;
}

pt_side_totals pt_position_totals_side(const pt_position_totals *totals, pt_move move)
{
    size_t i = find_side(totals, move);
    return i < totals->side_count ? totals->sides[i] : (pt_side_totals){.move = move};
}

void pt_position_totals_clear(pt_position_totals *totals)
{
    totals->all = (pt_move_totals){0};
    totals->all_sides = (pt_side_totals){0};
    totals->count = totals->side_count = 0;
}

void pt_position_totals_free(pt_position_totals *totals)
{
    free(totals->moves);
    free(totals->sides);
    *totals = (pt_position_totals){0};
}
