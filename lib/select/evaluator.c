#include "select/scope.h"

#include <stdlib.h>

#include "rules/key.h"

static void start_track(pt_track *track, const pt_game *game)
{
    track->game = game;
    track->position_count = track->history_count = 0;
    pt_clock_cache_reset(&track->clocks);
}

static void free_track(pt_track *track)
{
    free(track->positions);
    free(track->histories);
    pt_clock_cache_free(&track->clocks);
    pt_history_free(&track->visits);
}

bool pt_evaluator_start(pt_evaluator *evaluator, const pt_game *game, pt_reader *reader)
{
    if (!evaluator->scope)
        evaluator->scope = calloc(1, sizeof *evaluator->scope);
    pt_scope *scope = evaluator->scope;
    if (!scope)
        return false;
    scope->game = game;
    scope->reader = reader;
    scope->has = PT_NEEDS_TAGS;
    scope->side = PT_NO_SIDE;
    scope->views = 1U << PT_WHITE | 1U << PT_BLACK;
    scope->track = &scope->main;
    scope->ply = scope->memo_count = scope->hit_count = 0;
    scope->regex.fault = 0;
    start_track(&scope->main, game);
    if (scope->lasting.used)
        pt_arena_reset(&scope->lasting);
    return true;
}

void pt_evaluator_changed(pt_evaluator *evaluator, const pt_game *game)
{
    if (!evaluator->scope)
        return;
    pt_scope *scope = evaluator->scope;
    int side = scope->side;
    unsigned views = scope->views;
    int fault = scope->regex.fault;
    pt_evaluator_start(evaluator, game, NULL);
    scope->side = side;
    scope->views = views;
    scope->regex.fault = fault;
}

void pt_evaluator_seek(pt_evaluator *evaluator, size_t ply)
{
    if (evaluator->scope)
        evaluator->scope->ply = ply;
}

const pt_position *pt_evaluator_position(pt_evaluator *evaluator)
{
    return pt_scope_now(evaluator->scope);
}

const pt_game *pt_evaluator_line(const pt_evaluator *evaluator)
{
    return evaluator->scope->track->game;
}

bool pt_evaluator_side(const pt_evaluator *evaluator, pt_color *side)
{
    if (!evaluator->scope || evaluator->scope->side == PT_NO_SIDE)
        return false;
    *side = (pt_color)evaluator->scope->side;
    return true;
}

pt_status pt_evaluator_status(const pt_evaluator *evaluator, pt_error *error)
{
    const pt_scope *scope = evaluator->scope;
    if (!scope || scope->failed || scope->text.failed || scope->passing.failed)
        return pt_fail_memory(error);
    return scope->regex.fault ? pt_regex_fail(&scope->regex, scope->game, error) : PT_OK;
}

void pt_evaluator_free(pt_evaluator *evaluator)
{
    pt_scope *scope = evaluator->scope;
    if (!scope)
        return;
    free_track(&scope->main);
    free_track(&scope->branch);
    pt_game_free(&scope->variation);
    pt_arena_free(&scope->lasting);
    pt_arena_free(&scope->passing);
    pt_buffer_free(&scope->text);
    pt_history_free(&scope->history);
    pt_regex_state_free(&scope->regex);
    free(scope->memos);
    free(scope->stack);
    free(scope->cells);
    free(scope->hits);
    free(scope->marks);
    free(scope);
    evaluator->scope = NULL;
}

bool pt_scope_read(pt_scope *scope, pt_needs needs)
{
    if ((scope->reader && !pt_reader_need(scope->reader, needs)) || scope->game->unplayable)
        return false;
    scope->has |= needs;
    return true;
}

void pt_scope_follow(pt_scope *scope, const pt_game *line)
{
    if (line)
        start_track(&scope->branch, line);
    scope->track = line ? &scope->branch : &scope->main;
    scope->memo_count = 0;
}

const pt_position *pt_scope_position(pt_scope *scope, size_t ply)
{
    pt_track *track = scope->track;
    const pt_game *game = track->game;
    ply = PT_MIN(ply, game->plies);
    if (!PT_RESERVE(track->positions, track->position_capacity, game->plies + 1)) {
        scope->failed = true;
        return &game->start;
    }
    if (!track->position_count)
        track->positions[track->position_count++] = game->start;
    for (; track->position_count <= ply; track->position_count++) {
        pt_position *next = &track->positions[track->position_count];
        *next = next[-1];
        pt_play(next, game->moves[track->position_count - 1]);
    }
    return &track->positions[ply];
}

/* Works out the whole line at once, as whoever asks for one ply asks for all. */
static bool trace_history(pt_track *track)
{
    const pt_game *game = track->game;
    if (!PT_RESERVE(track->histories, track->history_capacity, game->plies + 1))
        return false;
    pt_position pos = game->start;
    uint64_t placement = pt_placement_key(&pos);
    pt_phase phase = PT_OPENING;
    pt_history_clear(&track->visits);
    for (size_t ply = 0; ply <= game->plies; ply++) {
        if (ply) {
            placement ^= pt_placement_change(&pos, game->moves[ply - 1]);
            pt_play(&pos, game->moves[ply - 1]);
        }
        unsigned times = pt_history_add(&track->visits, &pos, pt_key_from(placement, &pos));
        if (!times)
            return false;
        phase = pt_phase_of(&pos, phase);
        track->histories[ply] = (struct pt_ply_history){times, phase};
    }
    track->history_count = game->plies + 1;
    return true;
}

const struct pt_ply_history *pt_scope_history(pt_scope *scope, size_t ply)
{
    static const struct pt_ply_history unknown = {1, PT_OPENING};
    pt_track *track = scope->track;
    if (!track->history_count && !trace_history(track))
        scope->failed = true;
    return ply < track->history_count ? &track->histories[ply] : &unknown;
}

size_t pt_first_note_from(const pt_game *game, size_t ply)
{
    size_t low = 0;
    for (size_t high = game->note_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (game->notes[middle].ply < ply)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const pt_note *pt_scope_note(const pt_scope *scope, size_t ply, size_t *cursor)
{
    const pt_game *game = scope->track->game;
    size_t at = *cursor ? *cursor : pt_first_note_from(game, ply);
    while (at < game->note_count && game->notes[at].kind == PT_NOTE_OPEN)
        at = pt_game_next_note(game, at);
    *cursor = at + 1;
    return at < game->note_count && game->notes[at].ply == ply ? &game->notes[at] : NULL;
}

pt_cell pt_scope_copy(pt_scope *scope, pt_text text)
{
    return pt_cell_text(pt_arena_copy(&scope->passing, text));
}

pt_cell pt_scope_spelled(pt_scope *scope)
{
    pt_cell value = pt_scope_copy(scope, pt_buffer_text(&scope->text));
    scope->text.size = 0;
    return value.text.size ? value : pt_cell_missing();
}

const pt_cell *pt_scope_recall(const pt_scope *scope, const void *owner)
{
    for (size_t i = 0; i < scope->memo_count; i++)
        if (scope->memos[i].owner == owner && scope->memos[i].side == scope->side)
            return &scope->memos[i].value;
    return NULL;
}

pt_cell pt_scope_remember(pt_scope *scope, const void *owner, pt_cell value)
{
    if (value.kind == PT_CELL_TEXT)
        value.text = pt_arena_copy(&scope->lasting, value.text);
    if (!scope->lasting.failed &&
        PT_RESERVE(scope->memos, scope->memo_capacity, scope->memo_count + 1))
        scope->memos[scope->memo_count++] = (pt_memo){owner, scope->side, value};
    else
        scope->failed = true;
    return value;
}
