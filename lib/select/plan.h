/* The inside of a selection: its conditions, sorted by when they are tried. */
#ifndef PT_SELECT_PLAN_H
#define PT_SELECT_PLAN_H

#include "select/expression.h"
#include "select/ply_filter.h"
#include "select/tag_filter.h"

/* An operand of an expression's outermost "and". */
typedef struct pt_term {
    const pt_expression *expression;
    const pt_node *node;
} pt_term;

typedef enum pt_stage {
    PT_STAGE_TAGS, /* terms that need no moves */
    PT_STAGE_GAME,
    PT_STAGE_SIDE, /* terms that must wait until it is known which side is meant */
    PT_STAGE_PLY,
    PT_STAGES
} pt_stage;

typedef struct pt_terms {
    pt_term *items; /* the cheapest first */
    size_t count, capacity;
    pt_needs needs;
} pt_terms;

/* The value of a --line. */
typedef struct pt_beginning {
    pt_position start;
    const pt_move *moves;
    size_t plies;
} pt_beginning;

typedef struct pt_position_list {
    pt_position *items;
    size_t count, capacity;
} pt_position_list;

struct pt_selection {
    pt_selection_options options;
    pt_tag_filter tags;
    pt_terms stages[PT_STAGES];
    pt_ply_filter positions; /* a condition on plies only where there is no other */
    pt_ply_filter board;     /* patterns, material and pawns */
    pt_beginning *lines;
    size_t line_count, line_capacity, longest_line;

    pt_position_list sought, line_ends;
    pt_expression **expressions;
    size_t expression_count, expression_capacity;
    pt_arena arena;
};

#endif
