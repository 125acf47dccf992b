/* An opening tree: the moves of a position, the moves after each of those, and so on. */
#ifndef PT_DB_QUERY_OPENING_TREE_H
#define PT_DB_QUERY_OPENING_TREE_H

#include "db/query/db_set.h"

#define PT_MAX_TREE_PLIES PT_MAX_DEPTH

/* A move, with its row in the table of the position before it. */
typedef struct pt_opening_node {
    pt_move_totals totals;
    pt_side_totals side;
    uint64_t key; /* of the position after it */
    size_t parent;
    size_t first_child, child_count; /* neighbours in the array, in the order of the table */
    bool transposes;                 /* its position's moves are in another line of the tree */
    bool repeats;                    /* its position is an earlier one of its own line */
} pt_opening_node;

/* A position has its moves once: where the fewest plies reach it, and there after the most played
 * move. All zeros is an empty tree. */
typedef struct pt_opening_tree {
    pt_position root;
    pt_opening_node *nodes; /* the first is no move, and has the totals of the root */
    size_t count, capacity;
} pt_opening_tree;

typedef struct pt_opening_tree_limits {
    size_t plies; /* at most PT_MAX_TREE_PLIES */
    uint64_t min_games;
    size_t memory; /* a larger tree is PT_ERR_LIMIT */
} pt_opening_tree_limits;

/* Fills the empty TREE, which is to be freed also after a failure. */
pt_status pt_query_opening_tree(const pt_db_set *db_set, const pt_position *root,
                                pt_opening_tree_limits limits, pt_opening_tree *tree,
                                pt_error *error);

void pt_opening_tree_free(pt_opening_tree *tree);

/* The branch after INDEX in the order of reading, where a move is followed by all that follows it.
 * A walk starts from 0, and ends there. *DEPTH, 0 at first, counts the plies from the root. */
size_t pt_opening_tree_next(const pt_opening_tree *tree, size_t index, size_t *depth);

/* Makes GAME the tree as variations, after the moves of LINE, which lead to its root. Each move has
 * its totals as a comment, in the view of the player if HAS_PLAYER. */
pt_status pt_opening_tree_game(const pt_opening_tree *tree, const pt_game *line, bool has_player,
                               pt_game *game, pt_error *error);

#endif
