/* The private structure of a selection. Like a query plan, it sorts the conditions into stages, so
 * that the cheap ones can reject a game before its moves are read. */
#ifndef PT_SELECT_SELECTION_PLAN_H
#define PT_SELECT_SELECTION_PLAN_H

#include "select/definitions.h"
#include "select/expression.h"
#include "select/position_filter.h"
#include "select/tag_filter.h"

/* One operand of an expression's outermost "and". Index 0 is the operand as it was typed, and index
 * 1 has the colours swapped. The two are the same if there is nothing to swap. */
typedef struct pt_conjunct {
    const pt_expression *expression[2];
    const pt_node *node[2];
} pt_conjunct;

typedef enum pt_stage {
    PT_STAGE_TAGS, /* conditions that need no moves */
    PT_STAGE_GAME,
    PT_STAGE_SIDE, /* conditions that use the field "side" or depend on it */
    PT_STAGE_LINE, /* with --variations: conditions on a whole line, such as any(mate) */
    PT_STAGE_PLY,
    PT_STAGES
} pt_stage;

typedef struct pt_conjuncts {
    pt_conjunct *items; /* the cheapest first */
    size_t count, capacity;
    pt_needs needs;
    unsigned depends;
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
    bool swaps_terms;             /* some conjunct differs between the views */
    pt_position_filter positions; /* defines the hits only if nothing else does */
    pt_position_filter board;     /* patterns, material and pawns */
    pt_line_prefix *lines;
    size_t line_count, line_capacity, longest_line;

    /* The EXCLUDED_TARGETS of all conditions on plies together, for each view. */
    pt_bitboard excluded_targets[2][PT_LOOKAHEAD];
    bool excludes_targets;

    /* The text of the conditions that pt_selection_finish compiles, by criterion. */
    pt_buffer deferred[PT_CRITERIA];
    pt_definitions definitions;

    pt_position_list target_positions, line_ends;
    pt_expression **expressions;
    size_t expression_count, expression_capacity;
    pt_arena arena;
};

#endif
