/* Builds an opening tree by breadth-first search: the moves of a position, the moves after each of
 * those, and so on. Transpositions are found by Zobrist hash. */
#ifndef PT_DB_QUERY_OPENING_TREE_H
#define PT_DB_QUERY_OPENING_TREE_H

#include "db/query/db_set.h"

#define PT_MAX_TREE_PLIES PT_MAX_DEPTH

/* A node is a move, with its statistics in the position before it. */
typedef struct pt_opening_node {
    pt_move_totals totals;
    pt_side_totals side;
    uint64_t key; /* the Zobrist hash of the position after the move */
    size_t parent;
    size_t first_child, child_count; /* children are adjacent in the array, most played first */
    bool transposes;                 /* its position is expanded in another line of the tree */
    bool repeats;                    /* its position occurs earlier in its own line */
} pt_opening_node;

/* Each position is expanded once: in the shortest line that reaches it and, among those, after the
 * most played move. A zeroed struct is an empty tree. */
typedef struct pt_opening_tree {
    pt_position root;
    pt_opening_node *nodes; /* node 0 is the root: it has totals, but no move */
    size_t count, capacity;
} pt_opening_tree;

typedef struct pt_opening_tree_limits {
    size_t plies; /* at most PT_MAX_TREE_PLIES */
    uint64_t min_games;
    size_t memory; /* a larger tree is PT_ERR_LIMIT */
} pt_opening_tree_limits;

/* Fills the empty TREE. Free it also after an error. */
pt_status pt_query_opening_tree(const pt_db_set *db_set, const pt_position *root,
                                pt_opening_tree_limits limits, pt_opening_tree *tree,
                                pt_error *error);

void pt_opening_tree_free(pt_opening_tree *tree);

/* Returns the node after INDEX in depth-first preorder. Start with INDEX and *DEPTH at 0; the walk
 * is over when 0 is returned. *DEPTH is the node's number of plies from the root. */
size_t pt_opening_tree_next(const pt_opening_tree *tree, size_t index, size_t *depth);

/* Converts the tree to a GAME with variations. The game starts with the moves of LINE, which lead
 * to the root. Each move gets its totals as a comment, from the player's view if HAS_PLAYER. */
pt_status pt_opening_tree_game(const pt_opening_tree *tree, const pt_game *line, bool has_player,
                               pt_game *game, pt_error *error);

#endif
