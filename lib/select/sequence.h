/* Sequences are regular expressions over plies: seq(), repeat() and gap(). sequence_compile.c
 * builds a program for each, as in Thompson's construction. sequence.c runs it by backtracking, and
 * memoizes the outcome of each choice at each ply, so all searches in a game together take linear
 * time. */
#ifndef PT_SELECT_SEQUENCE_H
#define PT_SELECT_SEQUENCE_H

#include "select/expression.h"
#include "select/move_pattern.h"

typedef enum pt_sequence_op {
    PT_SEQUENCE_ANY,  /* these three take one ply */
    PT_SEQUENCE_TEST, /* NODE must be true */
    PT_SEQUENCE_MOVE, /* MOVE must match */
    PT_SEQUENCE_JUMP, /* continues at FIRST */
    PT_SEQUENCE_SPLIT /* tries FIRST, and then SECOND */
} pt_sequence_op;

/* Jumps are relative, so a program can be copied into a longer one. */
typedef struct pt_sequence_state {
    pt_sequence_op op;
    int first, second;
    uint32_t node;
    const pt_move_pattern *move;
} pt_sequence_state;

/* A program matches when it runs past its last state. Each loop in it takes at least one ply. */
typedef struct pt_sequence {
    const pt_sequence_state *states;
    size_t count;
    bool may_be_empty;
    bool has_choices;
} pt_sequence;

/* The CALL of seq(), repeat() and gap(): whether NODE's sequence begins at the evaluator's ply. If
 * so, its moves are added to eval->drawing. */
pt_cell pt_sequence_begins(pt_evaluator *eval, const pt_node *node, const pt_cell *values);

#endif
