/* Tests a game against a selection, with the cheapest conditions first.
 *
 * With --either-color a selection has two views. View PT_WHITE has the conditions as they were
 * typed, and view PT_BLACK has them with the colours swapped. A set of views is a mask with one bit
 * for each. All conditions must be true in the same view. */
#include "game/edit.h"
#include "select/match_drawing.h"
#include "select/selection_plan.h"
#include "select/square_sets.h"

/* A search for the plies at which some conditions hold together. */
typedef struct search {
    const pt_selection *selection;
    pt_evaluator *eval;
    const pt_position_filter *board;
    bool is_main;    /* expressions, --for and --ply apply to this search */
    bool finds_side; /* no player is selected, so the view decides "side" */
    unsigned views;
    size_t next_open; /* the annotation at which to look for the next variation */

    pt_hit_visitor *visit;
    void *context;
    bool wants_all;
} search;

PT_HOT_INLINE bool terms_hold(const pt_conjuncts *terms, pt_color view, pt_evaluator *eval)
{
    for (size_t i = 0; i < terms->count; i++) {
        const pt_conjunct *term = &terms->items[i];
        pt_eval_reset_temporaries(eval);
        pt_cell value = pt_expression_run(term->expression[view], term->node[view], eval);
        if (!pt_cell_is_true(&value))
            return false;
    }
    return true;
}

/* Returns the subset of VIEWS in which all conditions of STAGE are true. */
PT_HOT_INLINE unsigned views_holding(const pt_selection *selection, pt_stage stage, unsigned views,
                                     pt_evaluator *eval)
{
    const pt_conjuncts *terms = &selection->stages[stage];
    if (!terms->count || !views)
        return views;
    if (!selection->swaps_terms)
        return terms_hold(terms, PT_WHITE, eval) ? views : 0;
    for (pt_color view = PT_WHITE; view <= PT_BLACK; view++)
        if ((views >> view & 1) && !terms_hold(terms, view, eval))
            views &= ~(1U << view);
    return views;
}

PT_HOT_INLINE unsigned views_at_ply(const search *s, unsigned views)
{
    views = views_holding(s->selection, PT_STAGE_LINE, views, s->eval);
    return views_holding(s->selection, PT_STAGE_PLY, views, s->eval);
}

/* Returns the subset of VIEWS in which all expressions are true at PLY. */
PT_HOT_INLINE unsigned try_ply(const search *s, size_t ply, unsigned views)
{
    s->eval->ply = ply;
    if (!s->finds_side)
        return views_at_ply(s, views);
    unsigned holding = 0;
    for (int side = PT_WHITE; side <= PT_BLACK; side++) {
        s->eval->side = side;
        holding |= views_at_ply(
            s, views_holding(s->selection, PT_STAGE_SIDE, views & 1U << side, s->eval));
    }
    return holding;
}

static bool has_terms(const search *s)
{
    const pt_conjuncts *stages = s->selection->stages;
    return s->is_main && (stages[PT_STAGE_PLY].count || stages[PT_STAGE_LINE].count ||
                          (s->finds_side && stages[PT_STAGE_SIDE].count));
}

static bool starts_with_prefix(const pt_selection *selection, const pt_game *game)
{
    for (size_t i = 0; i < selection->line_count; i++) {
        const pt_line_prefix *line = &selection->lines[i];
        if (line->plies <= game->plies &&
            (!line->plies ||
             memcmp(line->moves, game->moves, line->plies * sizeof(pt_move)) == 0) &&
            pt_position_equal(&line->start, &game->start))
            return true;
    }
    return !selection->line_count;
}

/* MARKS says which views match the position filter at each ply from FIRST up to END. This clears
 * the marks where the expressions are false, or where the run of matching plies is shorter than
 * --for. Unless all hits are wanted, it stops at the first hit from ply NEW_FROM on. Returns the
 * ply after the last one that it examined. */
static size_t keep_runs(const search *s, uint8_t *marks, size_t first, size_t end, size_t new_from)
{
    size_t min_plies = s->is_main ? s->selection->options.min_plies : 1;
    bool tries = has_terms(s);
    size_t runs[2] = {0, 0};
    for (size_t ply = first; ply < end; ply++) {
        unsigned holds = marks[ply] & s->views;
        if (holds && tries)
            holds = try_ply(s, ply, holds);
        marks[ply] = 0;
        for (unsigned side = 0; side < 2; side++) {
            runs[side] = holds >> side & 1 ? runs[side] + 1 : 0;
            size_t newly = runs[side] == min_plies ? min_plies : runs[side] > min_plies;
            for (size_t back = 0; back < newly; back++)
                marks[ply - back] |= (uint8_t)(1U << side);
        }
        if (marks[ply] && ply >= new_from && !s->wants_all)
            return ply + 1;
    }
    return end;
}

/* Whether the targets of the moves of LINE from PLY on are possible for a hit at PLY. */
PT_HOT_INLINE bool targets_fit(const pt_bitboard *excluded, const pt_game *line, size_t ply)
{
    for (size_t ahead = 0; ahead < PT_LOOKAHEAD && ply + ahead <= line->plies; ahead++)
        if (excluded[ahead] >> pt_move_to(line->moves[ply + ahead - 1]) & 1)
            return false;
    return true;
}

/* Narrows the plies from *FIRST to *LAST to those between the first and the last that
 * EXCLUDED_TARGETS allows. Returns false if it allows none, which is so in most games. */
static bool narrow_by_targets(const pt_selection *selection, const pt_game *line, size_t *first,
                              size_t *last)
{
    const pt_bitboard(*excluded)[PT_LOOKAHEAD] = selection->excluded_targets;
    pt_bitboard in_both = excluded[PT_WHITE][0] & excluded[PT_BLACK][0];
    size_t low = in_both || *first ? SIZE_MAX : 0; /* ply 0 has no move */
    size_t high = 0;
    for (size_t ply = PT_MAX(*first, 1), end = *last; ply <= end; ply++) {
        if (PT_LIKELY(in_both >> pt_move_to(line->moves[ply - 1]) & 1) ||
            (!targets_fit(excluded[PT_WHITE], line, ply) &&
             !targets_fit(excluded[PT_BLACK], line, ply)))
            continue;
        low = PT_MIN(low, ply);
        high = ply;
    }
    *first = low;
    *last = high;
    return low <= high;
}

/* The index of the next move of a variation, starting at annotation INDEX. Returns annotation_count
 * if the variation has no more moves. */
static size_t next_move(const pt_game *game, size_t index)
{
    for (; index < game->annotation_count && game->annotations[index].kind != PT_VARIATION_END;
         index = pt_game_next_annotation(game, index))
        if (game->annotations[index].kind == PT_VARIATION_MOVE)
            return index;
    return game->annotation_count;
}

/* Visits the hits of the evaluator's current line from ply NEW_FROM on. In a variation, NEW_FROM is
 * its first own ply, and ANNOTATION is the index of that move. */
static pt_status search_line(const search *s, const pt_search_start *from, size_t new_from,
                             size_t annotation)
{
    pt_evaluator *eval = s->eval;
    const pt_game *line = eval->line->game;
    const pt_selection_options *options = &s->selection->options;
    if (s->is_main && options->variations && !starts_with_prefix(s->selection, line))
        return PT_OK;
    size_t first = s->is_main ? options->first_ply : 0;
    if (first == PT_LAST_PLY)
        first = line->plies - PT_MIN(line->plies, options->min_plies - 1);
    size_t last = s->is_main ? PT_MIN(options->last_ply, line->plies) : line->plies;
    if (s->selection->excludes_targets && s->is_main &&
        (!narrow_by_targets(s->selection, line, &first, &last) || last < from->ply))
        return PT_OK;
    if (!PT_RESERVE(eval->marks, eval->mark_capacity, last + 1))
        return PT_ERR_MEMORY;
    size_t end = last + 1;
    if (s->board->sides)
        end = pt_position_filter_mark(s->board, line, from, last, eval->marks);
    else
        memset(eval->marks, s->selection->swaps_terms ? PT_BOTH_SIDES : 1, end);
    /* A variation shares its early plies with its parent. Only the last few of those matter here,
     * because a run for --for may begin in them. */
    first = PT_MAX(first, new_from - PT_MIN(new_from, options->min_plies - 1));
    first = PT_MAX(first, from->ply);
    end = keep_runs(s, eval->marks, first, end, new_from);

    pt_status status = PT_OK;
    for (size_t ply = PT_MAX(new_from, from->ply); ply < end && status == PT_OK; ply++) {
        if (ply >= first && eval->marks[ply]) {
            eval->ply = ply;
            if (s->finds_side)
                eval->side = eval->marks[ply] & 1 ? PT_WHITE : PT_BLACK;
            bool goes_on = ply > PT_MAX(first, new_from) && eval->marks[ply - 1];
            status = s->visit(s->context, s->eval, (pt_hit){ply, annotation, goes_on});
        }
        if (annotation != PT_MAIN_LINE)
            annotation = next_move(eval->game, annotation + 1);
    }
    return status;
}

/* A callback for pt_game_flatten, which passes the main line first, and then each variation that
 * has a move, in the order of the annotations. */
static pt_status search_variation(void *context, pt_game *line)
{
    search *s = context;
    const pt_game *game = s->eval->game;
    if (s->next_open == PT_MAIN_LINE) {
        s->next_open = 0;
        return PT_OK;
    }
    size_t first = game->annotation_count;
    while (first == game->annotation_count && s->next_open < game->annotation_count)
        if (game->annotations[s->next_open++].kind == PT_VARIATION_START)
            first = next_move(game, s->next_open);
    size_t own = 0;
    for (size_t i = first; i < game->annotation_count; i = next_move(game, i + 1))
        own++;
    pt_eval_set_line(s->eval, line);
    const pt_search_start start = {0, line->start};
    pt_status status =
        own <= line->plies ? search_line(s, &start, line->plies - own + 1, first) : PT_OK;
    pt_eval_set_line(s->eval, NULL);
    return status;
}

/* Reads only as much of the game as the search needs, and sets *FROM to where it starts. Returns
 * false if there can be no hit. */
static bool read_for(const search *s, pt_search_start *from)
{
    pt_evaluator *eval = s->eval;
    const pt_selection *selection = s->selection;
    const pt_selection_options *options = &selection->options;
    pt_needs needs = options->variations ? PT_NEEDS_VARIATIONS : PT_NEEDS_MOVES;
    bool may_stop = eval->reader && s->board->sides && !options->variations && !s->wants_all &&
                    !(s->is_main && options->first_ply == PT_LAST_PLY);
    if (may_stop && !pt_position_filter_read(s->board, eval->reader,
                                             s->is_main ? options->last_ply : SIZE_MAX, from))
        return false;
    if (has_terms(s))
        needs |= selection->stages[PT_STAGE_PLY].needs | selection->stages[PT_STAGE_LINE].needs |
                 selection->stages[PT_STAGE_SIDE].needs;
    if ((!may_stop || has_terms(s)) && !pt_eval_need(eval, needs))
        return false;
    if (!may_stop)
        *from = (pt_search_start){0, eval->game->start};
    return true;
}

static pt_status run_search(search *s)
{
    pt_evaluator *eval = s->eval;
    pt_search_start from;
    if (!read_for(s, &from))
        return PT_OK;
    pt_status status = search_line(s, &from, 0, PT_MAIN_LINE);
    s->next_open = PT_MAIN_LINE;
    if (status == PT_OK && s->selection->options.variations && eval->game->annotation_count)
        status = pt_game_flatten(eval->game, &eval->variation, search_variation, s);
    eval->failed |= status == PT_ERR_MEMORY;
    return status;
}

/* If there are other conditions on plies, --position does not define the hits. The game then only
 * has to reach the position at some ply. */
static bool positions_are_separate(const pt_selection *selection)
{
    return selection->board.sides || selection->stages[PT_STAGE_PLY].count;
}

static bool has_player(const pt_selection *selection)
{
    return selection->tags.criteria &
           (PT_CRITERION_BIT(PT_BY_PLAYER) | PT_CRITERION_BIT(PT_BY_WHITE) |
            PT_CRITERION_BIT(PT_BY_BLACK));
}

static search main_search(const pt_selection *selection, pt_evaluator *eval)
{
    const pt_position_filter *board =
        positions_are_separate(selection) ? &selection->board : &selection->positions;
    return (search){.selection = selection,
                    .eval = eval,
                    .board = board,
                    .is_main = true,
                    .finds_side =
                        (board->sides || selection->swaps_terms) && !has_player(selection),
                    .views = eval->views};
}

static pt_status stop_at_hit(void *context, pt_evaluator *eval, pt_hit hit)
{
    (void)eval;
    *(pt_hit *)context = hit;
    return PT_END;
}

/* Whether there is a hit. Leaves the evaluator at the first one if that is in the main line. */
static bool finds_hit(search *s)
{
    pt_hit hit = {0};
    s->visit = stop_at_hit;
    s->context = &hit;
    bool found = run_search(s) == PT_END;
    s->eval->ply = found && hit.annotation == PT_MAIN_LINE ? hit.ply : 0;
    return found;
}

static size_t plies_to_end(void *longest, const pt_position *pos, size_t ply)
{
    (void)pos;
    size_t end = *(const size_t *)longest;
    return end - PT_MIN(ply, end);
}

static bool begins_with_line(const pt_selection *selection, pt_evaluator *eval)
{
    const pt_game *game = eval->game;
    size_t longest = selection->longest_line;
    if ((eval->reader && !pt_reader_need_while(eval->reader, plies_to_end, &longest)) ||
        game->unplayable)
        return false;
    return starts_with_prefix(selection, game);
}

static bool has_opening(const pt_selection *selection, pt_evaluator *eval)
{
    if (!pt_tag_filter_needs_opening(&selection->tags, eval->game))
        return true;
    const pt_opening *opening =
        pt_opening_of(selection->options.openings, eval->game, eval->reader);
    return opening && pt_tag_filter_accepts_eco(&selection->tags, opening->eco);
}

/* Tests the options on tags. *SIDES gets a bit for each colour that the selected player has. */
static bool tags_pass(const pt_selection *selection, pt_evaluator *eval, unsigned *sides)
{
    bool swaps_players = selection->options.either_color && !selection->positions.sides &&
                         !selection->board.sides && !selection->deferred[PT_BY_PATTERN].size;
    unsigned views = swaps_players ? PT_BOTH_SIDES : 1U << PT_WHITE;
    if (selection->tags.count &&
        !pt_tag_filter_passes(&selection->tags, eval->game, &views, &eval->text, sides))
        return false;
    eval->views = swaps_players && selection->swaps_terms ? views : PT_BOTH_SIDES;
    return true;
}

/* Removes the views in which a condition of STAGE is false. Returns false if no view is left. */
PT_HOT_INLINE bool stage_passes(const pt_selection *selection, pt_stage stage, pt_evaluator *eval)
{
    eval->views = views_holding(selection, stage, eval->views, eval);
    return eval->views != 0;
}

/* For a search with no condition on plies: sets "side" to the first view that matches. */
static bool finds_view(const search *s)
{
    unsigned views = try_ply(s, 0, s->views);
    s->eval->side = views & 1 ? PT_WHITE : PT_BLACK;
    return views != 0;
}

/* Tests the conditions that can depend on the field "side", for its current value. */
static bool holds_for_side(const pt_selection *selection, pt_evaluator *eval)
{
    bool is_per_ply = pt_selection_is_per_ply(selection);
    if (!is_per_ply && !selection->swaps_terms)
        return stage_passes(selection, PT_STAGE_SIDE, eval);
    search s = main_search(selection, eval);
    if (!s.finds_side && !stage_passes(selection, PT_STAGE_SIDE, s.eval))
        return false;
    s.views = s.eval->views;
    if (is_per_ply)
        return finds_hit(&s);
    return !s.finds_side || finds_view(&s);
}

static bool reaches_position(const pt_selection *selection, pt_evaluator *eval)
{
    if (!selection->positions.sides || !positions_are_separate(selection))
        return true;
    search s = {.selection = selection,
                .eval = eval,
                .board = &selection->positions,
                .finds_side = !has_player(selection),
                .views = eval->views};
    if (!selection->swaps_terms)
        return finds_hit(&s);
    for (pt_color view = PT_WHITE; view <= PT_BLACK; view++) {
        s.views = eval->views & 1U << view;
        if (s.views && !finds_hit(&s))
            eval->views &= ~s.views;
    }
    return eval->views != 0;
}

bool pt_selection_matches(const pt_selection *selection, pt_evaluator *eval)
{
    unsigned sides = 0;
    bool checks_main_line = selection->line_count && !selection->options.variations;
    if (!tags_pass(selection, eval, &sides) || !stage_passes(selection, PT_STAGE_TAGS, eval) ||
        (checks_main_line && !begins_with_line(selection, eval)) || !has_opening(selection, eval) ||
        !reaches_position(selection, eval) || !stage_passes(selection, PT_STAGE_GAME, eval))
        return false;
    unsigned views = eval->views;
    bool holds = !sides && holds_for_side(selection, eval);
    for (int side = PT_WHITE; side <= PT_BLACK && !holds; side++) {
        eval->side = side;
        eval->views = views;
        holds = (sides >> side & 1) && holds_for_side(selection, eval);
    }
    return holds && (!eval->reader || pt_reader_need(eval->reader, PT_NEEDS_TAGS));
}

pt_status pt_selection_each_hit(const pt_selection *selection, pt_evaluator *eval,
                                pt_hit_visitor *visit, void *context)
{
    if (!pt_selection_is_per_ply(selection))
        return PT_OK;
    search s = main_search(selection, eval);
    s.visit = visit;
    s.context = context;
    s.wants_all = true;
    size_t ply = s.eval->ply;
    int side = s.eval->side;
    pt_status status = run_search(&s);
    s.eval->ply = ply;
    s.eval->side = side;
    return status;
}

void pt_selection_draw_hit(const pt_selection *selection, pt_evaluator *eval, pt_drawing *drawing)
{
    const pt_conjuncts *terms = &selection->stages[PT_STAGE_PLY];
    if (!(terms->depends & PT_IS_DRAWN))
        return;
    pt_color view = eval->marks[eval->ply] & 1 ? PT_WHITE : PT_BLACK;
    for (size_t i = 0; i < terms->count; i++)
        pt_draw_condition(drawing, terms->items[i].expression[view], terms->items[i].node[view],
                          eval);
    pt_move move = pt_eval_real_move(eval);
    if (move != PT_NO_MOVE)
        pt_draw_arrows(drawing, PT_GREEN, pt_move_from(move), pt_bit(pt_landing_square(move)));
}
