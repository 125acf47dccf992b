/* Turns a Polyglot book back into a game with variations. A book has only keys of positions, so
 * its lines are found by a depth-first search from a known position. */
#ifndef PT_BOOK_TREE_H
#define PT_BOOK_TREE_H

#include "book/read.h"
#include "game/merge_games.h"

typedef struct pt_book_tree_limits {
    uint64_t max_plies; /* after the position */
    uint64_t memory;
} pt_book_tree_limits;

/* Adds to TREE each line of BOOK that continues LINE, the highest weight first. It adds nothing if
 * there is none. LINE is changed. Fails with PT_ERR_LIMIT if the tree needs too much memory. */
pt_status pt_book_tree(pt_book *book, pt_game *line, pt_book_tree_limits limits,
                       pt_merged_games *tree, pt_error *error);

#endif
