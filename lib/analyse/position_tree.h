/* The positions of a game as a tree, with what the engine has found in each. Annotations, EPD lines
 * and puzzles are all made from it. */
#ifndef PT_ANALYSE_POSITION_TREE_H
#define PT_ANALYSE_POSITION_TREE_H

#include "engine/pool.h"
#include "select/selection.h"

/* A position, and the move that led to it. A start has no move, and is its own parent. */
typedef struct pt_position_node {
    pt_position pos;
    pt_move move;
    size_t parent;
    size_t ply;
    size_t depth;            /* the number of variations around it */
    size_t first_annotation; /* the index in the game of what follows the move */
    size_t main_ply;         /* the member PLY of those annotations */
    unsigned occurrences;    /* of this position in its line, up to here */
    bool has_child;
    bool is_chosen; /* the user wants this move analysed */
    bool is_wanted; /* the next pt_position_tree_search is to search it */

    /* The result. If the game is over here, there is a score but no line; checkmate is mate in 0.
     */
    bool has_score;
    pt_engine_score score;
    const pt_pv *lines;
    size_t line_count;
} pt_position_node;

/* All zeros is empty. It can be reused for one game after another. */
typedef struct pt_position_tree {
    pt_position_node *nodes; /* in the order of PGN */
    size_t count, capacity;
    pt_arena arena;
} pt_position_tree;

/* Fills TREE with the main line of GAME, and with the user's VARIATIONS if that is true. No node is
 * chosen yet. Returns false if memory ran out. */
bool pt_position_tree_build(pt_position_tree *tree, const pt_game *game, bool variations);

/* These add a last node: one with no move before it, or the position after MOVE. They return false
 * if memory ran out. */
bool pt_position_tree_add_start(pt_position_tree *tree, const pt_position *pos);
bool pt_position_tree_add(pt_position_tree *tree, size_t parent, pt_move move);

/* Chooses the plies that SELECTION matches, or all if it has no condition on plies. It must have
 * just accepted the game in EVALUATOR. Returns false if memory ran out. */
bool pt_position_tree_choose(pt_position_tree *tree, const pt_selection *selection,
                             pt_evaluator *evaluator);

/* Marks the chosen nodes as wanted, and also their parents if moves are to be JUDGED. */
void pt_position_tree_want_chosen(pt_position_tree *tree, bool judged);

/* The number of wanted nodes that need an engine. */
size_t pt_position_tree_count_searches(const pt_position_tree *tree);

/* Searches the wanted nodes from FIRST to before END, which are then wanted no more. It fails as
 * pt_engine_pool_search does. */
pt_status pt_position_tree_search(pt_position_tree *tree, size_t first, size_t end, size_t multipv,
                                  bool is_deep, pt_engine_pool *engines, pt_error *error);

void pt_position_tree_free(pt_position_tree *tree);

/* SCORE in centipawns, for the same side. A mate is infinite, as game/move_quality.h wants it. */
double pt_score_centipawns(pt_engine_score score);

/* The score of NODE in centipawns for White, or NAN. */
double pt_node_centipawns(const pt_position_node *node);

#endif
