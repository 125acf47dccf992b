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

void pt_position_totals_clear(pt_position_totals *totals)
{
    totals->all = (pt_move_totals){0};
    totals->count = 0;
}

void pt_position_totals_free(pt_position_totals *totals)
{
    free(totals->moves);
    *totals = (pt_position_totals){0};
}
