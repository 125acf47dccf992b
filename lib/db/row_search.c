#include "db/row_search.h"

#include "db/row_moves.h"

enum {
    PLIES_BETWEEN_BOUND_CHECKS = 8
};

static bool is_among(const pt_position *pos, const pt_position *positions, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (pt_occupied(pos) == pt_occupied(&positions[i]) && pt_position_equal(pos, &positions[i]))
            return true;
    return false;
}

/* What all wanted positions have. A game that has lost it cannot reach any of them, so most false
 * candidates are given up early. */
typedef struct needed_pieces {
    unsigned home_pawns, count;
} needed_pieces;

static needed_pieces needed_by(const pt_position *positions, size_t count)
{
    needed_pieces needed = {UINT16_MAX, 64};
    for (const pt_position *pos = positions; pos < positions + count; pos++) {
        if (!pt_variants[pos->variant].material_only_falls)
            return (needed_pieces){0, 0};
        needed.home_pawns &= pt_home_pawns(pos);
        needed.count = PT_MIN(needed.count, pt_popcount(pt_occupied(pos)));
    }
    return needed;
}

static bool has_lost(const pt_position *pos, needed_pieces needed)
{
    return (needed.home_pawns & ~(unsigned)pt_home_pawns(pos)) ||
           pt_popcount(pt_occupied(pos)) < needed.count;
}

pt_verdict pt_row_reaches_position(const pt_row *row, const pt_position *positions, size_t count,
                                   pt_db_hit *hit)
{
    pt_replay replay;
    if (!pt_replay_start(&replay, row))
        return PT_UNDECIDED;
    needed_pieces needed = needed_by(positions, count);
    for (hit->ply = 0;; hit->ply++) {
        hit->move = pt_replay_next(&replay);
        if (hit->move == PT_NO_MOVE && replay.rest.size)
            return PT_UNDECIDED;
        if (is_among(&replay.pos, positions, count))
            return hit->move == PT_NO_MOVE || pt_is_legal(&replay.pos, hit->move) ? PT_ACCEPTED
                                                                                  : PT_UNDECIDED;
        if (hit->move == PT_NO_MOVE ||
            (hit->ply % PLIES_BETWEEN_BOUND_CHECKS == 0 && has_lost(&replay.pos, needed)))
            return PT_REJECTED;
        pt_play(&replay.pos, hit->move);
    }
}

pt_verdict pt_row_reaches_board(const pt_row *row, const pt_position_filter *board)
{
    pt_replay replay;
    if (!pt_replay_start(&replay, row))
        return PT_UNDECIDED;
    pt_position *pos = &replay.pos;
    bool tracks_material = board->views[PT_WHITE].counts[PT_FILTER_MATERIAL] > 0;
    pt_material material = tracks_material ? pt_material_of(pos) : (pt_material){0};
    unsigned views = pt_position_filter_views(board, &material);
    for (size_t ply = 1; !views || !pt_position_filter_matches(board, views, pos); ply++) {
        pt_move move = pt_replay_next(&replay);
        if (move == PT_NO_MOVE)
            return replay.rest.size ? PT_UNDECIDED : PT_REJECTED;
        if (ply % PLIES_BETWEEN_BOUND_CHECKS == 0 && !pt_position_filter_may_follow(board, pos))
            return PT_REJECTED;
        if (tracks_material && pt_material_play(&material, pos, move))
            views = pt_position_filter_views(board, &material);
        pt_play(pos, move);
    }
    return PT_ACCEPTED;
}
