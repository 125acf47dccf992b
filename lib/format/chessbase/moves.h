/* Decodes the moves of a ChessBase game, and checks that they are legal. */
#ifndef PT_FORMAT_CHESSBASE_MOVES_H
#define PT_FORMAT_CHESSBASE_MOVES_H

#include "format/chessbase/record.h"

enum {
    PT_CB_MAX_MOVES = 1000000 /* in a game with all its variations */
};

/* ChessBase stores each line whole, the main line first. A variation comes after the rest of the
 * line from which it branches. */
typedef struct pt_cb_node {
    pt_move move;
    bool ends_line;
    uint32_t alternative; /* the next node that is played from the same position, or 0 */
    uint32_t annotations; /* 1 + the offset of its first one in the record's part, or 0 */
} pt_cb_node;

/* The moves in stored order. The first PLIES of them are the main line. */
typedef struct pt_cb_tree {
    pt_cb_node *nodes; /* in the game's arena */
    size_t count, plies;
} pt_cb_tree;

/* Sets the start of the reader's game, and decodes the moves. An error is reported in the game, and
 * the tree then has the moves before it. */
pt_cb_tree pt_cb_read_moves(const pt_cb_record *record, pt_reader *reader, bool wants_variations);

#endif
