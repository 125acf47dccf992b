#include "game/walk.h"

#include <stdlib.h>

void pt_line_stack_start(pt_line_stack *lines, const pt_position *start)
{
    lines->line.after = *start;
    lines->line.ply = 0;
    lines->line.has_moves = false;
    lines->depth = 0;
}

void pt_line_stack_free(pt_line_stack *lines)
{
    free(lines->outer);
    *lines = (pt_line_stack){0};
}

/* This copies member by member, because gcc would copy the whole struct with a string instruction
 * that is slow to start. */
static void copy_line_state(pt_line_state *to, const pt_line_state *from)
{
    to->before = from->before;
    to->after = from->after;
    to->ply = from->ply;
    to->has_moves = from->has_moves;
}

bool pt_line_stack_push(pt_line_stack *lines)
{
    if (!PT_RESERVE(lines->outer, lines->capacity, lines->depth + 1))
        return false;
    copy_line_state(&lines->outer[lines->depth++], &lines->line);
    if (lines->line.has_moves) {
        lines->line.after = lines->line.before;
        lines->line.ply--;
        lines->line.has_moves = false;
    }
    return true;
}

void pt_line_stack_pop(pt_line_stack *lines)
{
    if (lines->depth)
        copy_line_state(&lines->line, &lines->outer[--lines->depth]);
}

void pt_walk_start(pt_walk *walk, const pt_game *game)
{
    walk->game = game;
    walk->plies = walk->annotations = 0;
    walk->failed = false;
    pt_line_stack_start(&walk->lines, &game->start);
}

void pt_walk_free(pt_walk *walk)
{
    pt_line_stack_free(&walk->lines);
    pt_san_line_free(&walk->san);
}

bool pt_walk_next(pt_walk *walk, pt_annotation *step)
{
    const pt_game *game = walk->game;
    if (walk->annotations < game->annotation_count &&
        game->annotations[walk->annotations].ply <= walk->plies) {
        *step = game->annotations[walk->annotations++];
    } else if (walk->plies < game->plies) {
        pt_move move = game->moves[walk->plies++];
        *step = (pt_annotation){PT_VARIATION_MOVE, (uint16_t)walk->plies, move, {NULL, 0}};
    } else {
        return false;
    }
    if (step->kind == PT_VARIATION_MOVE)
        pt_line_stack_play(&walk->lines, step->value);
    else if (step->kind == PT_VARIATION_END)
        pt_line_stack_pop(&walk->lines);
    else if (step->kind == PT_VARIATION_START && !pt_line_stack_push(&walk->lines))
        walk->failed = true;
    return !walk->failed;
}
