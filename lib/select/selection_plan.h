/* The inside of a selection: its conditions, sorted by when they are tried. */
#ifndef PT_SELECT_SELECTION_PLAN_H
#define PT_SELECT_SELECTION_PLAN_H

#include "select/expression.h"
#include "select/position_filter.h"
#include "select/tag_filter.h"

/* An operand of an expression's outermost "and", for each view: as it was written, and with the
 * colours swapped. The two are the same if there is nothing to swap. */
typedef struct pt_conjunct {
    const pt_expression *expression[2];
    const pt_node *node[2];
} pt_conjunct;

typedef enum pt_stage {
    PT_STAGE_TAGS, /* terms that need no moves */
    PT_STAGE_GAME,
    PT_STAGE_SIDE, /* terms that must wait until it is known which side is meant */
    PT_STAGE_LINE, /* with --variations, terms about a whole line, such as any(mate) */
    PT_STAGE_PLY,
    PT_STAGES
} pt_stage;

typedef struct pt_conjuncts {
    pt_conjunct *items; /* the cheapest first */
    size_t count, capacity;
    pt_needs needs;
} pt_conjuncts;

/* The value of a --line. */
typedef struct pt_line_prefix {
    pt_position start;
    const pt_move *moves;
    size_t plies;
} pt_line_prefix;

struct pt_selection {
    pt_selection_options options;
    pt_tag_filter tags;
    pt_conjuncts stages[PT_STAGES];
    bool swaps_terms;             /* some term differs between the views */
    pt_position_filter positions; /* a condition on plies only where there is no other */
    pt_position_filter board;     /* patterns, material and pawns */
    pt_line_prefix *lines;
    size_t line_count, line_capacity, longest_line;

    pt_position_list target_positions, line_ends;
    pt_expression **expressions;
    size_t expression_count, expression_capacity;
    pt_arena arena;
};

#endif
