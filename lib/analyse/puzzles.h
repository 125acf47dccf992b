/* Finds puzzles: positions after a blunder in which one move alone wins or saves the game. The
 * solution goes on while the solver's move stays the only one. partie-analyse(1) has the rules. */
#ifndef PT_ANALYSE_PUZZLES_H
#define PT_ANALYSE_PUZZLES_H

#include "analyse/position_tree.h"

enum {
    PT_MAX_SOLUTION_PLIES = 21
};

typedef struct pt_puzzle {
    pt_position before; /* the position in which the opponent went wrong */
    size_t ply;         /* of the mistake, from the start of the game */
    bool wins;          /* or else the solution saves the game */

    /* The opponent's mistake, and then the solution, which ends with a move of the solver. */
    pt_move moves[1 + PT_MAX_SOLUTION_PLIES];
    size_t move_count;
} pt_puzzle;

typedef void pt_puzzle_visitor(void *context, const pt_puzzle *puzzle);

/* Calls VISIT for each puzzle after a chosen move of TREE. Those moves and their parents have been
 * searched. It searches again, deeper, and fails as pt_engine_pool_search does. */
pt_status pt_find_puzzles(pt_position_tree *tree, pt_engine_pool *engines, pt_puzzle_visitor *visit,
                          void *context, pt_error *error);

#endif
