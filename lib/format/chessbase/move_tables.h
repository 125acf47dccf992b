/* The constant tables with which the moves of a ChessBase game are decoded. */
#ifndef PT_FORMAT_CHESSBASE_MOVE_TABLES_H
#define PT_FORMAT_CHESSBASE_MOVE_TABLES_H

#include "rules/types.h"

enum {
    PT_CB_MODES = 12
};

/* For each encoding mode, the permutation of 256 bytes that unscrambles its moves. It is NULL for a
 * mode that is not read. */
extern const char *const pt_cb_permutations[PT_CB_MODES];

/* A move in one byte. NUMBER says which piece of that ROLE moves, from 0. The steps are modulo 8,
 * and a black pawn takes them in the opposite direction. */
typedef struct pt_cb_step {
    uint8_t role, number, files, ranks;
} pt_cb_step;

/* The role is PT_NO_ROLE for the codes below, and for those that are not used. */
extern const pt_cb_step pt_cb_steps[256];

enum {
    PT_CB_NULL_MOVE = 0,
    PT_CB_CASTLE_SHORT = 9,
    PT_CB_CASTLE_LONG = 10,
    PT_CB_TWO_BYTES = 235, /* the next two bytes are a move */
    PT_CB_PADDING = 236,
    PT_CB_BRANCH = 254, /* the next move has an alternative */
    PT_CB_LINE_END = 255
};

#endif
