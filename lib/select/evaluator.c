#include "select/eval_state.h"

#include <stdlib.h>

#include "rules/zobrist.h"

static void start_track(pt_line_cache *line_cache, const pt_game *game)
{
    line_cache->game = game;
    line_cache->position_count = line_cache->history_count = 0;
    pt_clock_cache_reset(&line_cache->clocks);
}

static void free_track(pt_line_cache *line_cache)
{
    free(line_cache->positions);
    free(line_cache->histories);
    pt_clock_cache_free(&line_cache->clocks);
    pt_history_free(&line_cache->repetition_table);
}

bool pt_evaluator_start(pt_evaluator *evaluator, const pt_game *game, pt_reader *reader)
{
    if (!evaluator->state)
        evaluator->state = calloc(1, sizeof *evaluator->state);
    pt_eval_state *scope = evaluator->state;
    if (!scope)
        return false;
    scope->game = game;
    scope->reader = reader;
    scope->parts_read = PT_NEEDS_TAGS;
    scope->side = PT_NO_SIDE;
    scope->views = 1U << PT_WHITE | 1U << PT_BLACK;
    scope->line = &scope->main_line;
    scope->ply = scope->cache_count = scope->hit_count = 0;
    scope->regex.error_code = 0;
    start_track(&scope->main_line, game);
    if (scope->cache_texts.used)
        pt_arena_reset(&scope->cache_texts);
    return true;
}

void pt_evaluator_restart(pt_evaluator *evaluator, const pt_game *game)
{
    if (!evaluator->state)
        return;
    pt_eval_state *scope = evaluator->state;
    int side = scope->side;
    unsigned views = scope->views;
    int problem = scope->regex.error_code;
    pt_evaluator_start(evaluator, game, NULL);
    scope->side = side;
    scope->views = views;
    scope->regex.error_code = problem;
}

void pt_evaluator_seek(pt_evaluator *evaluator, size_t ply)
{
    if (evaluator->state)
        evaluator->state->ply = ply;
}

const pt_position *pt_evaluator_position(pt_evaluator *evaluator)
{
    return pt_eval_current_position(evaluator->state);
}

const pt_game *pt_evaluator_line(const pt_evaluator *evaluator)
{
    return evaluator->state->line->game;
}

bool pt_evaluator_side(const pt_evaluator *evaluator, pt_color *side)
{
    if (!evaluator->state || evaluator->state->side == PT_NO_SIDE)
        return false;
    *side = (pt_color)evaluator->state->side;
    return true;
}

pt_status pt_evaluator_status(const pt_evaluator *evaluator, pt_error *error)
{
    const pt_eval_state *scope = evaluator->state;
    if (!scope || scope->failed || scope->text.failed || scope->temporaries.failed)
        return pt_fail_memory(error);
    return scope->regex.error_code ? pt_regex_fail(&scope->regex, scope->game, error) : PT_OK;
}

void pt_evaluator_free(pt_evaluator *evaluator)
{
    pt_eval_state *scope = evaluator->state;
    if (!scope)
        return;
    free_track(&scope->main_line);
    free_track(&scope->variation_line);
    pt_game_free(&scope->variation);
    pt_arena_free(&scope->cache_texts);
    pt_arena_free(&scope->temporaries);
    pt_buffer_free(&scope->text);
    pt_history_free(&scope->history);
    pt_regex_state_free(&scope->regex);
    free(scope->cache);
    free(scope->stack);
    free(scope->cells);
    free(scope->hits);
    free(scope->marks);
    free(scope);
    evaluator->state = NULL;
}

bool pt_eval_read(pt_eval_state *scope, pt_needs needs)
{
    if ((scope->reader && !pt_reader_need(scope->reader, needs)) || scope->game->unplayable)
        return false;
    scope->parts_read |= needs;
    return true;
}

void pt_eval_set_line(pt_eval_state *scope, const pt_game *line)
{
    if (line)
        start_track(&scope->variation_line, line);
    scope->line = line ? &scope->variation_line : &scope->main_line;
    scope->cache_count = 0;
}

const pt_position *pt_eval_position_at(pt_eval_state *scope, size_t ply)
{
    pt_line_cache *line_cache = scope->line;
    const pt_game *game = line_cache->game;
    ply = PT_MIN(ply, game->plies);
    if (!PT_RESERVE(line_cache->positions, line_cache->position_capacity, game->plies + 1)) {
        scope->failed = true;
        return &game->start;
    }
    if (!line_cache->position_count)
        line_cache->positions[line_cache->position_count++] = game->start;
    for (; line_cache->position_count <= ply; line_cache->position_count++) {
        pt_position *next = &line_cache->positions[line_cache->position_count];
        *next = next[-1];
        pt_play(next, game->moves[line_cache->position_count - 1]);
    }
    return &line_cache->positions[ply];
}

/* Works out the whole line at once, as whoever asks for one ply asks for all. */
static bool trace_history(pt_line_cache *line_cache)
{
    const pt_game *game = line_cache->game;
    if (!PT_RESERVE(line_cache->histories, line_cache->history_capacity, game->plies + 1))
        return false;
    pt_position pos = game->start;
    uint64_t placement = pt_placement_key(&pos);
    pt_phase phase = PT_OPENING;
    pt_history_clear(&line_cache->repetition_table);
    for (size_t ply = 0; ply <= game->plies; ply++) {
        if (ply) {
            placement ^= pt_placement_change(&pos, game->moves[ply - 1]);
            pt_play(&pos, game->moves[ply - 1]);
        }
        unsigned times =
            pt_history_add(&line_cache->repetition_table, &pos, pt_key_from(placement, &pos));
        if (!times)
            return false;
        phase = pt_phase_of(&pos, phase);
        line_cache->histories[ply] = (struct pt_ply_history){times, phase};
    }
    line_cache->history_count = game->plies + 1;
    return true;
}

const struct pt_ply_history *pt_eval_history_at(pt_eval_state *scope, size_t ply)
{
    static const struct pt_ply_history unknown = {1, PT_OPENING};
    pt_line_cache *line_cache = scope->line;
    if (!line_cache->history_count && !trace_history(line_cache))
        scope->failed = true;
    return ply < line_cache->history_count ? &line_cache->histories[ply] : &unknown;
}

size_t pt_first_annotation_from(const pt_game *game, size_t ply)
{
    size_t low = 0;
    for (size_t high = game->annotation_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (game->annotations[middle].ply < ply)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const pt_annotation *pt_eval_next_annotation(const pt_eval_state *scope, size_t ply, size_t *cursor)
{
    const pt_game *game = scope->line->game;
    size_t at = *cursor ? *cursor : pt_first_annotation_from(game, ply);
    while (at < game->annotation_count && game->annotations[at].kind == PT_VARIATION_START)
        at = pt_game_next_annotation(game, at);
    *cursor = at + 1;
    return at < game->annotation_count && game->annotations[at].ply == ply ? &game->annotations[at]
                                                                           : NULL;
}

pt_cell pt_eval_text_value(pt_eval_state *scope, pt_text text)
{
    return pt_cell_text(pt_arena_copy(&scope->temporaries, text));
}

pt_cell pt_eval_buffer_value(pt_eval_state *scope)
{
    pt_cell value = pt_eval_text_value(scope, pt_buffer_text(&scope->text));
    scope->text.size = 0;
    return value.text.size ? value : pt_cell_missing();
}

const pt_cell *pt_eval_cache_find(const pt_eval_state *scope, const void *owner)
{
    for (size_t i = 0; i < scope->cache_count; i++)
        if (scope->cache[i].owner == owner && scope->cache[i].side == scope->side)
            return &scope->cache[i].value;
    return NULL;
}

pt_cell pt_eval_cache_store(pt_eval_state *scope, const void *owner, pt_cell value)
{
    if (value.kind == PT_CELL_TEXT)
        value.text = pt_arena_copy(&scope->cache_texts, value.text);
    if (!scope->cache_texts.failed &&
        PT_RESERVE(scope->cache, scope->cache_capacity, scope->cache_count + 1))
        scope->cache[scope->cache_count++] = (pt_cached_value){owner, scope->side, value};
    else
        scope->failed = true;
    return value;
}
