/* Iterates over all moves and annotations of a game in the order of PGN, and keeps track of the
 * position in each open variation. */
#ifndef PT_GAME_WALK_H
#define PT_GAME_WALK_H

#include "game/game.h"
#include "notation/fast_san.h"

/* The state of the main line or of a variation, as far as it has been played. */
typedef struct pt_line_state {
    pt_position before; /* BEFORE and AFTER are the positions around the last move */
    pt_position after;
    size_t ply;     /* the number of plies from the start of the game to AFTER */
    bool has_moves; /* if false, BEFORE is not set */
} pt_line_state;

/* A stack of the open lines. LINE is the innermost, and OUTER has the DEPTH lines around it. */
typedef struct pt_line_stack {
    pt_line_state line;
    pt_line_state *outer;
    size_t depth, capacity;
} pt_line_stack;

void pt_line_stack_start(pt_line_stack *lines, const pt_position *start);
void pt_line_stack_free(pt_line_stack *lines);

/* Starts a variation that replaces the last move of the line. Returns false if memory ran out. */
bool pt_line_stack_push(pt_line_stack *lines);
void pt_line_stack_pop(pt_line_stack *lines);

static inline void pt_line_stack_play(pt_line_stack *lines, pt_move move)
{
    lines->line.before = lines->line.after;
    pt_play(&lines->line.after, move);
    lines->line.ply++;
    lines->line.has_moves = true;
}

/* A zeroed struct is ready for pt_walk_start, and can be reused for the next game. */
typedef struct pt_walk {
    const pt_game *game;
    size_t plies;        /* main-line moves visited so far */
    size_t annotations;  /* annotations visited so far */
    pt_line_stack lines; /* the open lines after the last step */
    bool failed;         /* memory ran out, which ended the walk */
    pt_san_line san;     /* scratch space in which a writer formats the main line */
} pt_walk;

void pt_walk_start(pt_walk *walk, const pt_game *game);
void pt_walk_free(pt_walk *walk);

/* Sets *STEP to the next step, or returns false at the end. A main-line move is also returned as a
 * PT_VARIATION_MOVE. */
bool pt_walk_next(pt_walk *walk, pt_annotation *step);

#endif
