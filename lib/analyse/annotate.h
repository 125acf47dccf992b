/* Writes an engine's results into a game: [%eval] on each chosen move, a NAG on each bad one, and
 * the better lines as variations. It removes what an earlier run wrote on those moves, and nothing
 * else. */
#ifndef PT_ANALYSE_ANNOTATE_H
#define PT_ANALYSE_ANNOTATE_H

#include "analyse/position_tree.h"
#include "game/move_quality.h"

/* TREE was built from GAME, and its chosen nodes and their parents have been searched. It no longer
 * fits GAME afterwards. Sets game->failed if memory ran out. */
void pt_annotate_game(pt_game *game, const pt_position_tree *tree);

/* The judgement of the move that led to NODE. The engine's own choice is never a bad move. */
pt_judgement pt_judge_node(const pt_position_tree *tree, size_t node);

#endif
