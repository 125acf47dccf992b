/* A walk through all moves and notes of a game, in the order of PGN, with the positions. */
#ifndef PT_GAME_WALK_H
#define PT_GAME_WALK_H

#include "game/game.h"
#include "notation/fast_san.h"

/* The end of a line that is being played. */
typedef struct pt_line_state {
    pt_position before; /* the line's last move */
    pt_position after;
    size_t ply;     /* of AFTER, from the start of the game */
    bool has_moves; /* without which BEFORE means nothing */
} pt_line_state;

/* The lines that are open, from the main line to the innermost variation. */
typedef struct pt_line_stack {
    pt_line_state line;
    pt_line_state *outer;
    size_t depth, capacity;
} pt_line_stack;

void pt_line_stack_start(pt_line_stack *lines, const pt_position *start);
void pt_line_stack_free(pt_line_stack *lines);

/* Starts a variation on the last move of the line. False if memory ran out. */
bool pt_line_stack_push(pt_line_stack *lines);
void pt_line_stack_pop(pt_line_stack *lines);

static inline void pt_line_stack_play(pt_line_stack *lines, pt_move move)
{
    lines->line.before = lines->line.after;
    pt_play(&lines->line.after, move);
    lines->line.ply++;
    lines->line.has_moves = true;
}

/* All zeros is ready for pt_walk_start, and a walk can be used for one game after another. */
typedef struct pt_walk {
    const pt_game *game;
    size_t plies;        /* main-line moves passed */
    size_t annotations;  /* notes passed */
    pt_line_stack lines; /* as they are after the last step */
    bool failed;         /* memory ran out, which ended the walk */
    pt_san_line san;     /* room for a writer to spell the main line ahead */
} pt_walk;

void pt_walk_start(pt_walk *walk, const pt_game *game);
void pt_walk_free(pt_walk *walk);

/* Takes the next step; false at the end. A main-line move comes as a PT_VARIATION_MOVE too. */
bool pt_walk_next(pt_walk *walk, pt_annotation *step);

#endif
