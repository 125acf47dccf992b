#include "game/walk.h"

#include <stdlib.h>

void pt_lines_start(pt_lines_open *lines, const pt_position *start)
{
    lines->line.after = *start;
    lines->line.ply = 0;
    lines->line.has_moves = false;
    lines->depth = 0;
}

void pt_lines_free(pt_lines_open *lines)
{
    free(lines->outer);
    *lines = (pt_lines_open){0};
}

/* Member by member, as gcc would copy the whole with an instruction that is slow to start. */
static void copy_tip(pt_line_tip *to, const pt_line_tip *from)
{
    to->before = from->before;
    to->after = from->after;
    to->ply = from->ply;
    to->has_moves = from->has_moves;
}

bool pt_lines_enter(pt_lines_open *lines)
{
    if (!PT_RESERVE(lines->outer, lines->capacity, lines->depth + 1))
        return false;
    copy_tip(&lines->outer[lines->depth++], &lines->line);
    if (lines->line.has_moves) {
        lines->line.after = lines->line.before;
        lines->line.ply--;
        lines->line.has_moves = false;
    }
    return true;
}

void pt_lines_leave(pt_lines_open *lines)
{
    if (lines->depth)
        copy_tip(&lines->line, &lines->outer[--lines->depth]);
}

void pt_walk_start(pt_walk *walk, const pt_game *game)
{
    walk->game = game;
    walk->plies = walk->notes = 0;
    walk->failed = false;
    pt_lines_start(&walk->lines, &game->start);
}

void pt_walk_free(pt_walk *walk)
{
    pt_lines_free(&walk->lines);
    pt_san_line_free(&walk->san);
}

bool pt_walk_next(pt_walk *walk, pt_note *step)
{
    const pt_game *game = walk->game;
    if (walk->notes < game->note_count && game->notes[walk->notes].ply <= walk->plies) {
        *step = game->notes[walk->notes++];
    } else if (walk->plies < game->plies) {
        pt_move move = game->moves[walk->plies++];
        *step = (pt_note){PT_NOTE_MOVE, (uint16_t)walk->plies, move, {NULL, 0}};
    } else {
        return false;
    }
    if (step->kind == PT_NOTE_MOVE)
        pt_lines_play(&walk->lines, step->value);
    else if (step->kind == PT_NOTE_CLOSE)
        pt_lines_leave(&walk->lines);
    else if (step->kind == PT_NOTE_OPEN && !pt_lines_enter(&walk->lines))
        walk->failed = true;
    return !walk->failed;
}
