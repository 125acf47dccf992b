#include "select/evaluator.h"

#include <stdlib.h>

#include "io/stream.h"
#include "rules/zobrist.h"

bool pt_evaluator_start(pt_evaluator *eval, const pt_game *game, pt_reader *reader)
{
    eval->game = eval->main_line.game = game;
    eval->reader = reader;
    eval->parts_read = PT_NEEDS_TAGS;
    eval->side = PT_NO_SIDE;
    eval->views = 1U << PT_WHITE | 1U << PT_BLACK;
    eval->line = &eval->main_line;
    eval->ply = eval->cache_count = 0;
    eval->main_line.position_count = eval->main_line.history_count = 0;
    eval->has_clocks = eval->has_spent = false;
    eval->regex.error_code = 0;
    if (eval->cache_texts.used)
        pt_arena_reset(&eval->cache_texts);
    return !eval->failed;
}

void pt_evaluator_restart(pt_evaluator *eval, const pt_game *game)
{
    int side = eval->side;
    unsigned views = eval->views;
    int error_code = eval->regex.error_code;
    pt_evaluator_start(eval, game, NULL);
    eval->side = side;
    eval->views = views;
    eval->regex.error_code = error_code;
}

bool pt_evaluator_side(const pt_evaluator *eval, pt_color *side)
{
    if (!eval->game || eval->side == PT_NO_SIDE)
        return false;
    *side = (pt_color)eval->side;
    return true;
}

pt_status pt_evaluator_status(const pt_evaluator *eval, pt_error *error)
{
    if (eval->failed || eval->text.failed || eval->temporaries.failed)
        return pt_fail_memory(error);
    return eval->regex.error_code ? pt_regex_fail(&eval->regex, eval->game, error) : PT_OK;
}

void pt_evaluator_free(pt_evaluator *eval)
{
    free(eval->main_line.positions);
    free(eval->main_line.histories);
    free(eval->variation_line.positions);
    free(eval->variation_line.histories);
    pt_game_data_free(&eval->clocks);
    pt_game_free(&eval->variation);
    pt_arena_free(&eval->cache_texts);
    pt_arena_free(&eval->temporaries);
    pt_buffer_free(&eval->text);
    pt_history_free(&eval->history);
    pt_regex_state_free(&eval->regex);
    pt_arena_free(&eval->tables);
    free(eval->choices);
    free(eval->cache);
    free(eval->stack);
    free(eval->cells);
    free(eval->marks);
    *eval = (pt_evaluator){0};
}

bool pt_eval_read(pt_evaluator *eval, pt_needs needs)
{
    if ((eval->reader && !pt_reader_need(eval->reader, needs)) || eval->game->unplayable)
        return false;
    eval->parts_read |= needs;
    return true;
}

void pt_eval_set_line(pt_evaluator *eval, const pt_game *line)
{
    eval->variation_line.game = line;
    eval->variation_line.position_count = eval->variation_line.history_count = 0;
    eval->line = line ? &eval->variation_line : &eval->main_line;
    eval->cache_count = 0;
}

const pt_position *pt_eval_position_at(pt_evaluator *eval, size_t ply)
{
    pt_line_cache *line = eval->line;
    const pt_game *game = line->game;
    ply = PT_MIN(ply, game->plies);
    if (!PT_RESERVE(line->positions, line->position_capacity, game->plies + 1)) {
        eval->failed = true;
        return &game->start;
    }
    if (!line->position_count)
        line->positions[line->position_count++] = game->start;
    for (; line->position_count <= ply; line->position_count++) {
        pt_position *next = &line->positions[line->position_count];
        *next = next[-1];
        pt_play(next, game->moves[line->position_count - 1]);
    }
    return &line->positions[ply];
}

/* Computes the whole line at once, because a caller that asks for one ply usually asks for all.
 * SEEN is scratch space. */
static bool compute_histories(pt_line_cache *line, pt_history *seen)
{
    const pt_game *game = line->game;
    if (!PT_RESERVE(line->histories, line->history_capacity, game->plies + 1))
        return false;
    pt_position pos = game->start;
    uint64_t placement = pt_placement_key(&pos);
    pt_phase phase = PT_OPENING;
    pt_history_clear(seen);
    for (size_t ply = 0; ply <= game->plies; ply++) {
        if (ply) {
            placement ^= pt_placement_change(&pos, game->moves[ply - 1]);
            pt_play(&pos, game->moves[ply - 1]);
        }
        unsigned times = pt_history_add(seen, &pos, pt_key_from(placement, &pos));
        if (!times)
            return false;
        phase = pt_phase_of(&pos, phase);
        line->histories[ply] = (pt_ply_history){times, phase};
    }
    line->history_count = game->plies + 1;
    return true;
}

pt_ply_history pt_eval_history_at(pt_evaluator *eval, size_t ply)
{
    pt_line_cache *line = eval->line;
    if (!line->history_count && !compute_histories(line, &eval->history))
        eval->failed = true;
    return ply < line->history_count ? line->histories[ply] : (pt_ply_history){1, PT_OPENING};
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

const pt_annotation *pt_eval_next_annotation(const pt_evaluator *eval, size_t ply, size_t *cursor)
{
    const pt_game *game = eval->line->game;
    size_t at = *cursor ? *cursor : pt_first_annotation_from(game, ply);
    while (at < game->annotation_count && game->annotations[at].kind == PT_VARIATION_START)
        at = pt_game_next_annotation(game, at);
    *cursor = at + 1;
    return at < game->annotation_count && game->annotations[at].ply == ply ? &game->annotations[at]
                                                                           : NULL;
}

pt_cell pt_eval_text_value(pt_evaluator *eval, pt_text text)
{
    return pt_cell_text(pt_arena_copy(&eval->temporaries, text));
}

pt_cell pt_eval_buffer_value(pt_evaluator *eval)
{
    pt_cell value = pt_eval_text_value(eval, pt_buffer_text(&eval->text));
    eval->text.size = 0;
    return value.text.size ? value : pt_cell_missing();
}

const pt_cell *pt_eval_cache_find(const pt_evaluator *eval, const void *owner)
{
    for (size_t i = 0; i < eval->cache_count; i++)
        if (eval->cache[i].owner == owner && eval->cache[i].side == eval->side)
            return &eval->cache[i].value;
    return NULL;
}

pt_cell pt_eval_cache_store(pt_evaluator *eval, const void *owner, pt_cell value)
{
    if (value.kind == PT_CELL_TEXT)
        value.text = pt_arena_copy(&eval->cache_texts, value.text);
    if (!eval->cache_texts.failed &&
        PT_RESERVE(eval->cache, eval->cache_capacity, eval->cache_count + 1))
        eval->cache[eval->cache_count++] = (pt_cached_value){owner, eval->side, false, value};
    else
        eval->failed = true;
    return value;
}

/* The cache has the table as text. Whenever the cache is emptied, all tables are out of use; they
 * are released here, so that a search without tables pays nothing for them. */
void *pt_eval_table(pt_evaluator *eval, const void *owner, size_t size, bool *is_new)
{
    const pt_cell *known = pt_eval_cache_find(eval, owner);
    if (known)
        return pt_unconst(known->text.data);
    bool has_tables = false;
    for (size_t i = 0; i < eval->cache_count; i++)
        has_tables |= eval->cache[i].is_table;
    if (!has_tables)
        pt_arena_reset(&eval->tables);
    char *table = pt_arena_alloc(&eval->tables, size);
    if (!table || !PT_RESERVE(eval->cache, eval->cache_capacity, eval->cache_count + 1)) {
        eval->failed = true;
        return NULL;
    }
    eval->cache[eval->cache_count++] =
        (pt_cached_value){owner, eval->side, true, pt_cell_text((pt_text){table, size})};
    if (is_new)
        *is_new = true;
    return memset(table, 0, size);
}
