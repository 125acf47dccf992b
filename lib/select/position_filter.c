#include "select/position_filter.h"

#include <stdlib.h>

enum {
    REACH_INTERVAL = 8, /* plies */
    PLIES_PER_CAPTURE = 3
};

/* Updates the counts and the bounds after a condition was added to both views. BOUNDS is for the
 * condition as it was typed. */
static void register_condition(pt_position_filter *filter, pt_filter_kind kind,
                               pt_target_bounds bounds)
{
    filter->sides = filter->either_color ? 3 : 1;
    for (size_t side = 0; side < 2; side++, bounds = pt_bounds_swapped(&bounds)) {
        pt_filter_conditions *view = &filter->views[side];
        if (view->counts[kind]++)
            pt_bounds_union(&view->kind_bounds[kind], &bounds);
        else
            view->kind_bounds[kind] = bounds;
        view->bounds = pt_bounds_unlimited();
        for (size_t i = 0; i < PT_FILTER_KINDS; i++)
            if (view->counts[i])
                pt_bounds_intersect(&view->bounds, &view->kind_bounds[i]);
    }
    filter->max_pieces = pt_bounds_max_pieces(&filter->views[PT_WHITE].bounds);
    filter->allowed_home_pawns = filter->views[PT_WHITE].bounds.allowed_home_pawns |
                                 filter->views[filter->either_color].bounds.allowed_home_pawns;
}

#define RESERVE_ONE(view, items, kind)                                                             \
    PT_RESERVE((view)->items, (view)->capacities[kind], (view)->counts[kind] + 1)

bool pt_position_filter_add_position(pt_position_filter *filter, const pt_position *pos)
{
    pt_position swapped = *pos;
    pt_position_swap_colors(&swapped);
    if (!pt_position_set_add(&filter->views[PT_WHITE].positions, pos, NULL) ||
        (filter->either_color &&
         !pt_position_set_add(&filter->views[PT_BLACK].positions, &swapped, NULL)))
        return false;
    register_condition(filter, PT_FILTER_POSITION, pt_bounds_of_position(pos));
    return true;
}

bool pt_position_filter_add_material(pt_position_filter *filter, const pt_material_range *range)
{
    const pt_material_range ranges[] = {*range, pt_material_range_swapped(range)};
    for (size_t side = 0; side < 2; side++) {
        pt_filter_conditions *view = &filter->views[side];
        if (!RESERVE_ONE(view, materials, PT_FILTER_MATERIAL))
            return false;
        view->materials[view->counts[PT_FILTER_MATERIAL]] = ranges[side];
    }
    register_condition(filter, PT_FILTER_MATERIAL,
                       (pt_target_bounds){.material = *range, .allowed_home_pawns = UINT16_MAX});
    return true;
}

bool pt_position_filter_add_pawns(pt_position_filter *filter, const pt_position *pos)
{
    pt_position progress = *pos;
    for (size_t side = 0; side < 2; side++, pt_position_swap_colors(&progress)) {
        pt_filter_conditions *view = &filter->views[side];
        if (!RESERVE_ONE(view, pawns, PT_FILTER_PAWNS))
            return false;
        for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
            view->pawns[view->counts[PT_FILTER_PAWNS]][color] =
                pt_pieces(&progress, color, PT_PAWN);
    }
    register_condition(filter, PT_FILTER_PAWNS, pt_bounds_of_pawns(pos));
    return true;
}

bool pt_position_filter_add_pattern(pt_position_filter *filter, const pt_pattern *pattern)
{
    pt_pattern progress = *pattern;
    for (size_t side = 0; side < 2; side++, pt_pattern_swap_colors(&progress)) {
        pt_filter_conditions *view = &filter->views[side];
        if (!RESERVE_ONE(view, patterns, PT_FILTER_PATTERN))
            return false;
        view->patterns[view->counts[PT_FILTER_PATTERN]] = progress;
    }
    register_condition(filter, PT_FILTER_PATTERN, pt_bounds_of_pattern(pattern));
    return true;
}

void pt_position_filter_free(pt_position_filter *filter)
{
    for (size_t side = 0; side < 2; side++) {
        pt_filter_conditions *view = &filter->views[side];
        pt_position_set_free(&view->positions);
        free(view->materials);
        free(view->pawns);
        free(view->patterns);
    }
    *filter = (pt_position_filter){0};
}

static bool has_material(const pt_filter_conditions *view, const pt_material *material)
{
    for (size_t i = 0; i < view->counts[PT_FILTER_MATERIAL]; i++)
        if (pt_material_within(material, &view->materials[i]))
            return true;
    return !view->counts[PT_FILTER_MATERIAL];
}

static bool has_pawns(const pt_filter_conditions *view, const pt_position *pos)
{
    for (size_t i = 0; i < view->counts[PT_FILTER_PAWNS]; i++)
        if (view->pawns[i][PT_WHITE] == pt_pieces(pos, PT_WHITE, PT_PAWN) &&
            view->pawns[i][PT_BLACK] == pt_pieces(pos, PT_BLACK, PT_PAWN))
            return true;
    return !view->counts[PT_FILTER_PAWNS];
}

static bool has_pattern(const pt_filter_conditions *view, const pt_position *pos)
{
    for (size_t i = 0; i < view->counts[PT_FILTER_PATTERN]; i++)
        if (pt_pattern_matches(&view->patterns[i], pos))
            return true;
    return !view->counts[PT_FILTER_PATTERN];
}

PT_HOT_INLINE bool has_squares(const pt_filter_conditions *view, const pt_position *pos)
{
    if (view->counts[PT_FILTER_POSITION] &&
        pt_position_set_find(&view->positions, pos) == PT_NOT_IN_SET)
        return false;
    return has_pawns(view, pos) && has_pattern(view, pos);
}

unsigned pt_position_filter_views(const pt_position_filter *filter, const pt_material *material)
{
    return filter->sides & ((unsigned)has_material(&filter->views[PT_WHITE], material) |
                            (unsigned)has_material(&filter->views[PT_BLACK], material) << 1);
}

bool pt_position_filter_may_follow(const pt_position_filter *filter, const pt_position *pos)
{
    return pt_bounds_reachable(&filter->views[PT_WHITE].bounds, pos) ||
           (filter->either_color && pt_bounds_reachable(&filter->views[PT_BLACK].bounds, pos));
}

bool pt_position_filter_is_by_material(const pt_position_filter *filter)
{
    const size_t *counts = filter->views[PT_WHITE].counts;
    return !counts[PT_FILTER_POSITION] && !counts[PT_FILTER_PAWNS] && !counts[PT_FILTER_PATTERN];
}

PT_HOT_INLINE unsigned views_with_squares(const pt_position_filter *filter, unsigned views,
                                          const pt_position *pos)
{
    return (unsigned)((views & 1) && has_squares(&filter->views[PT_WHITE], pos)) |
           (unsigned)((views & 2) && has_squares(&filter->views[PT_BLACK], pos)) << 1;
}

bool pt_position_filter_matches(const pt_position_filter *filter, unsigned views,
                                const pt_position *pos)
{
    return views_with_squares(filter, views, pos) != 0;
}

size_t pt_position_filter_mark(const pt_position_filter *filter, const pt_game *game,
                               const pt_search_start *from, size_t last, uint8_t *marks)
{
    pt_position pos = from->pos;
    bool tracks_material = filter->views[PT_WHITE].counts[PT_FILTER_MATERIAL] > 0;
    pt_material material = tracks_material ? pt_material_of(&pos) : (pt_material){0};
    unsigned sides = pt_position_filter_views(filter, &material);
    for (size_t ply = from->ply;; ply++) {
        marks[ply] = (uint8_t)views_with_squares(filter, sides, &pos);
        if (ply >= last || (ply % REACH_INTERVAL == REACH_INTERVAL - 1 &&
                            !pt_position_filter_may_follow(filter, &pos)))
            return ply + 1;
        if (tracks_material && pt_material_play(&material, &pos, game->moves[ply]))
            sides = pt_position_filter_views(filter, &material);
        pt_play(&pos, game->moves[ply]);
    }
}

typedef struct read_progress {
    const pt_position_filter *filter;
    size_t last;
    pt_search_start *from; /* the latest ply known to be too early to match */
    bool has_skipped;      /* FROM has been set */
} read_progress;

/* A pt_position_callback: returns how many plies the reader may read before it asks again, or 0 to
 * stop it. */
static size_t keep_reading(void *context, const pt_position *pos, size_t ply)
{
    read_progress *progress = context;
    const pt_position_filter *filter = progress->filter;
    if (PT_UNLIKELY(!pt_variants[pos->variant].material_only_falls))
        return progress->last - PT_MIN(ply, progress->last);
    progress->has_skipped &= ply > progress->from->ply; /* a reader may start over */
    size_t pieces = pt_popcount(pt_occupied(pos));
    if ((pt_home_pawns(pos) & ~filter->allowed_home_pawns) || pieces > filter->max_pieces) {
        progress->from->ply = ply;
        progress->from->pos = *pos;
        progress->has_skipped = true;
    }
    if (ply >= progress->last || !pt_position_filter_may_follow(filter, pos))
        return 0;
    /* Each ply captures at most one piece, so a position with too many pieces cannot match for that
     * many plies. Most plies capture nothing, so we wait even longer. The exception is a search in
     * which pawns matter, because the game then soon becomes hopeless and we want to notice that
     * early. */
    size_t too_many = pieces - PT_MIN(pieces, filter->max_pieces);
    too_many *= filter->allowed_home_pawns == UINT16_MAX ? PLIES_PER_CAPTURE : 1;
    return PT_MIN(PT_MAX(too_many, PT_WATCH_INTERVAL), progress->last - ply);
}

bool pt_position_filter_read(const pt_position_filter *filter, pt_reader *reader, size_t last,
                             pt_search_start *from)
{
    from->ply = 0;
    read_progress progress = {filter, last, from, false};
    const pt_game *game = &reader->game;
    if (!pt_reader_need_while(reader, keep_reading, &progress) || game->unplayable)
        return false;
    if (!progress.has_skipped || game->broken || from->ply > game->plies) {
        *from = (pt_search_start){0, game->start};
        return true;
    }
    /* Each ply removes at most one piece. If the remaining plies cannot remove enough, the game is
     * rejected here, which saves a second replay for most games. */
    size_t rest = game->plies - from->ply;
    if (reader->last && pt_popcount(pt_occupied(reader->last)) > filter->max_pieces)
        return false;
    return rest && from->ply < last &&
           pt_popcount(pt_occupied(&from->pos)) <= filter->max_pieces + rest;
}

bool pt_position_filter_allows(const pt_position_filter *filter,
                               const pt_material_signature *signature)
{
    return !filter->sides || pt_bounds_fit_signature(&filter->views[PT_WHITE].bounds, signature) ||
           (filter->either_color &&
            pt_bounds_fit_signature(&filter->views[PT_BLACK].bounds, signature));
}
