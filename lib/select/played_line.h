/* Gives the evaluator's line to the tests of the tactical themes. */
#ifndef PT_SELECT_PLAYED_LINE_H
#define PT_SELECT_PLAYED_LINE_H

#include "select/evaluator.h"
#include "tactics/themes.h"

/* Sets *LINE to the current line, with all its positions. Returns false if memory ran out. */
static inline bool pt_eval_played_line(pt_evaluator *eval, pt_played_line *line)
{
    const pt_game *game = eval->line->game;
    if (eval->line->position_count <= game->plies)
        pt_eval_position_at(eval, game->plies);
    *line = (pt_played_line){eval->line->positions, game->moves, game->plies, game->result};
    return eval->line->position_count > game->plies;
}

#endif
