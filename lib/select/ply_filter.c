#include "select/ply_filter.h"

#include <stdlib.h>

enum {
    REACH_INTERVAL = 8, /* plies */
    PLIES_PER_CAPTURE = 3
};

/* Counts a new condition of each view. GOAL is that of the one in White's. */
static void count_in(pt_ply_filter *filter, pt_seek_kind kind, pt_goal goal)
{
    filter->sides = filter->either_color ? 3 : 1;
    for (size_t side = 0; side < 2; side++, goal = pt_goal_swapped(&goal)) {
        pt_ply_view *view = &filter->views[side];
        if (view->counts[kind]++)
            pt_goal_widen(&view->goals[kind], &goal);
        else
            view->goals[kind] = goal;
        view->goal = pt_goal_open();
        for (size_t i = 0; i < PT_SEEK_KINDS; i++)
            if (view->counts[i])
                pt_goal_narrow(&view->goal, &view->goals[i]);
    }
    filter->most_men = pt_goal_most_men(&filter->views[PT_WHITE].goal);
    filter->home_allowed = filter->views[PT_WHITE].goal.home_allowed |
                           filter->views[filter->either_color].goal.home_allowed;
}

#define MAKE_ROOM(view, items, kind)                                                               \
    PT_RESERVE((view)->items, (view)->capacities[kind], (view)->counts[kind] + 1)

bool pt_ply_filter_add_position(pt_ply_filter *filter, const pt_position *pos)
{
    pt_position swapped = *pos;
    pt_position_swap_colors(&swapped);
    if (!pt_position_set_add(&filter->views[PT_WHITE].positions, pos, NULL) ||
        (filter->either_color &&
         !pt_position_set_add(&filter->views[PT_BLACK].positions, &swapped, NULL)))
        return false;
    count_in(filter, PT_SEEK_POSITION, pt_goal_of_position(pos));
    return true;
}

bool pt_ply_filter_add_material(pt_ply_filter *filter, const pt_material_range *range)
{
    const pt_material_range ranges[] = {
        *range, {pt_material_swapped(&range->least), pt_material_swapped(&range->most)}};
    for (size_t side = 0; side < 2; side++) {
        pt_ply_view *view = &filter->views[side];
        if (!MAKE_ROOM(view, materials, PT_SEEK_MATERIAL))
            return false;
        view->materials[view->counts[PT_SEEK_MATERIAL]] = ranges[side];
    }
    count_in(filter, PT_SEEK_MATERIAL, (pt_goal){.material = *range, .home_allowed = UINT16_MAX});
    return true;
}

bool pt_ply_filter_add_pawns(pt_ply_filter *filter, const pt_position *pos)
{
    pt_position seen = *pos;
    for (size_t side = 0; side < 2; side++, pt_position_swap_colors(&seen)) {
        pt_ply_view *view = &filter->views[side];
        if (!MAKE_ROOM(view, pawns, PT_SEEK_PAWNS))
            return false;
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
            view->pawns[view->counts[PT_SEEK_PAWNS]][color] = pt_pieces(&seen, color, PT_PAWN);
    }
    count_in(filter, PT_SEEK_PAWNS, pt_goal_of_pawns(pos));
    return true;
}

bool pt_ply_filter_add_pattern(pt_ply_filter *filter, const pt_pattern *pattern)
{
    pt_pattern seen = *pattern;
    for (size_t side = 0; side < 2; side++, pt_pattern_swap_colors(&seen)) {
        pt_ply_view *view = &filter->views[side];
        if (!MAKE_ROOM(view, patterns, PT_SEEK_PATTERN))
            return false;
        view->patterns[view->counts[PT_SEEK_PATTERN]] = seen;
    }
    count_in(filter, PT_SEEK_PATTERN, pt_goal_of_pattern(pattern));
    return true;
}

void pt_ply_filter_free(pt_ply_filter *filter)
{
    for (size_t side = 0; side < 2; side++) {
        pt_ply_view *view = &filter->views[side];
        pt_position_set_free(&view->positions);
        free(view->materials);
        free(view->pawns);
        free(view->patterns);
    }
    *filter = (pt_ply_filter){0};
}

static bool has_material(const pt_ply_view *view, const pt_material *material)
{
    for (size_t i = 0; i < view->counts[PT_SEEK_MATERIAL]; i++)
        if (pt_material_within(material, &view->materials[i]))
            return true;
    return !view->counts[PT_SEEK_MATERIAL];
}

static bool has_pawns(const pt_ply_view *view, const pt_position *pos)
{
    for (size_t i = 0; i < view->counts[PT_SEEK_PAWNS]; i++)
        if (view->pawns[i][PT_WHITE] == pt_pieces(pos, PT_WHITE, PT_PAWN) &&
            view->pawns[i][PT_BLACK] == pt_pieces(pos, PT_BLACK, PT_PAWN))
            return true;
    return !view->counts[PT_SEEK_PAWNS];
}

static bool has_pattern(const pt_ply_view *view, const pt_position *pos)
{
    for (size_t i = 0; i < view->counts[PT_SEEK_PATTERN]; i++)
        if (pt_pattern_holds(&view->patterns[i], pos))
            return true;
    return !view->counts[PT_SEEK_PATTERN];
}

PT_HOT_INLINE bool has_squares(const pt_ply_view *view, const pt_position *pos)
{
    if (view->counts[PT_SEEK_POSITION] &&
        pt_position_set_find(&view->positions, pos) == PT_NOT_IN_SET)
        return false;
    return has_pawns(view, pos) && has_pattern(view, pos);
}

static unsigned sides_with_material(const pt_ply_filter *filter, const pt_material *material)
{
    return filter->sides & ((unsigned)has_material(&filter->views[PT_WHITE], material) |
                            (unsigned)has_material(&filter->views[PT_BLACK], material) << 1);
}

static bool in_reach(const pt_ply_filter *filter, const pt_position *pos)
{
    return pt_goal_in_reach(&filter->views[PT_WHITE].goal, pos) ||
           (filter->either_color && pt_goal_in_reach(&filter->views[PT_BLACK].goal, pos));
}

size_t pt_ply_filter_mark(const pt_ply_filter *filter, const pt_game *game, const pt_waypoint *from,
                          size_t last, uint8_t *marks)
{
    pt_position pos = from->pos;
    bool counts_men = filter->views[PT_WHITE].counts[PT_SEEK_MATERIAL] > 0;
    pt_material material = counts_men ? pt_material_of(&pos) : (pt_material){0};
    unsigned sides = sides_with_material(filter, &material);
    for (size_t ply = from->ply;; ply++) {
        marks[ply] = (uint8_t)(((sides & 1) && has_squares(&filter->views[PT_WHITE], &pos)) |
                               ((sides & 2) && has_squares(&filter->views[PT_BLACK], &pos)) << 1);
        if (ply >= last || (ply % REACH_INTERVAL == REACH_INTERVAL - 1 && !in_reach(filter, &pos)))
            return ply + 1;
        if (counts_men && pt_material_play(&material, &pos, game->moves[ply]))
            sides = sides_with_material(filter, &material);
        pt_play(&pos, game->moves[ply]);
    }
}

typedef struct lookout {
    const pt_ply_filter *filter;
    size_t last;
    pt_waypoint *from; /* the latest ply that was seen to be too early, or else the start */
    bool has_passed;   /* there was one */
} lookout;

static size_t keep_reading(void *context, const pt_position *pos, size_t ply)
{
    lookout *seen = context;
    const pt_ply_filter *filter = seen->filter;
    seen->has_passed &= ply > seen->from->ply; /* a reader may start over */
    size_t men = pt_count(pt_occupied(pos));
    if ((pt_home_pawns(pos) & ~filter->home_allowed) || men > filter->most_men) {
        seen->from->ply = ply;
        seen->from->pos = *pos;
        seen->has_passed = true;
    }
    if (ply >= seen->last || !in_reach(filter, pos))
        return 0;
    /* A ply takes at most one man, so nothing can match sooner; and few plies take one. But where
     * pawns matter, a game soon drops out of reach. */
    size_t too_many = men - PT_MIN(men, filter->most_men);
    too_many *= filter->home_allowed == UINT16_MAX ? PLIES_PER_CAPTURE : 1;
    return PT_MIN(PT_MAX(too_many, PT_WATCH_INTERVAL), seen->last - ply);
}

bool pt_ply_filter_read(const pt_ply_filter *filter, pt_reader *reader, size_t last,
                        pt_waypoint *from)
{
    from->ply = 0;
    lookout seen = {filter, last, from, false};
    const pt_game *game = &reader->game;
    if (!pt_reader_need_while(reader, keep_reading, &seen) || game->unplayable)
        return false;
    if (!seen.has_passed || game->broken || from->ply > game->plies) {
        *from = (pt_waypoint){0, game->start};
        return true;
    }
    /* Men only get fewer, by at most one a ply. This spares most games a second replay. */
    size_t rest = game->plies - from->ply;
    if (reader->last && pt_count(pt_occupied(reader->last)) > filter->most_men)
        return false;
    return rest && from->ply < last && pt_count(pt_occupied(&from->pos)) <= filter->most_men + rest;
}

bool pt_ply_filter_allows(const pt_ply_filter *filter, const pt_outline *outline)
{
    return !filter->sides || pt_goal_in_outline(&filter->views[PT_WHITE].goal, outline) ||
           (filter->either_color && pt_goal_in_outline(&filter->views[PT_BLACK].goal, outline));
}
