/* Builds the program of a sequence from the programs, moves and conditions that are its steps. */
#include <stdlib.h>

#include "select/ast.h"
#include "select/sequence.h"

enum {
    MAX_SEQUENCE_STATES = 1000,
    MAX_EXPRESSION_STATES = 20000
};

typedef struct program {
    pt_ast_builder *tree;
    const pt_node *node;
    pt_sequence_state *states;
    size_t count, capacity;
} program;

static bool is_building(const program *built)
{
    return built->tree->status == PT_OK;
}

static void add_state(program *built, pt_sequence_state state)
{
    if (built->count == MAX_SEQUENCE_STATES ||
        ++built->tree->sequence_states > MAX_EXPRESSION_STATES)
        pt_ast_fail(built->tree, built->node->offset,
                    "this sequence has too many steps; write many if there is no upper limit");
    else if (PT_RESERVE(built->states, built->capacity, built->count + 1))
        built->states[built->count++] = state;
    else
        pt_ast_fail_memory(built->tree);
}

static bool is_moves(const pt_node *node)
{
    return node->kind == PT_NODE_CONSTANT && node->type == PT_STRING;
}

static void add_move_states(program *built, const pt_node *constant)
{
    pt_expression *expression = built->tree->expression;
    size_t offset = 0;
    pt_error cause;
    if (pt_move_patterns_check(constant->constant.text, &offset, &cause) != PT_OK)
        pt_ast_fail(built->tree, constant->offset + 1 + offset, "%s", cause.message);
    for (pt_text rest = pt_text_trim(constant->constant.text); rest.size && is_building(built);) {
        pt_move_pattern *move = pt_arena_alloc(&expression->arena, sizeof *move);
        if (!move) {
            pt_ast_fail_memory(built->tree);
            return;
        }
        pt_move_pattern_take(&rest, move, NULL);
        if (expression->swaps_colors)
            pt_move_pattern_swap_colors(move);
        if (expression->mirrors_files)
            pt_move_pattern_mirror(move);
        add_state(built, (pt_sequence_state){.op = PT_SEQUENCE_MOVE, .move = move});
    }
    pt_expression_note_squares(expression);
}

/* add_plain_step, add_step and add_repetition return whether what they added can match no ply. */

static bool add_plain_step(program *built, uint32_t index)
{
    const pt_node *step = &built->tree->expression->nodes[index];
    if (is_moves(step)) {
        add_move_states(built, step);
    } else if (step->sequence) {
        for (size_t i = 0; i < step->sequence->count; i++)
            add_state(built, step->sequence->states[i]);
        return step->sequence->may_be_empty;
    } else {
        pt_ast_check_condition(built->tree, step);
        bool is_always = step->kind == PT_NODE_CONSTANT && pt_cell_is_true(&step->constant);
        add_state(built, (pt_sequence_state){.op = is_always ? PT_SEQUENCE_ANY : PT_SEQUENCE_TEST,
                                             .node = index});
    }
    return false;
}

static bool has_alternatives(const pt_node *nodes, const pt_node *step)
{
    for (uint32_t i = step->first_child; step->kind == PT_NODE_OR && i != PT_NO_NODE;
         i = nodes[i].next_sibling)
        if (is_moves(&nodes[i]) || nodes[i].sequence)
            return true;
    return false;
}

/* Sets the jumps from state START on that have no distance yet to the end of the program. */
static void resolve_exits(program *built, size_t start)
{
    for (size_t i = start; i < built->count; i++) {
        pt_sequence_state *state = &built->states[i];
        if ((state->op == PT_SEQUENCE_JUMP || state->op == PT_SEQUENCE_SPLIT) && !state->first)
            state->first = (int)(built->count - i);
        if (state->op == PT_SEQUENCE_SPLIT && !state->second)
            state->second = (int)(built->count - i);
    }
}

static bool add_step(program *built, uint32_t index)
{
    const pt_node *nodes = built->tree->expression->nodes;
    if (!has_alternatives(nodes, &nodes[index]))
        return add_plain_step(built, index);
    size_t start = built->count;
    bool may_be_empty = false;
    uint32_t i = nodes[index].first_child;
    for (; nodes[i].next_sibling != PT_NO_NODE && is_building(built); i = nodes[i].next_sibling) {
        size_t split = built->count;
        add_state(built, (pt_sequence_state){.op = PT_SEQUENCE_SPLIT, .first = 1});
        may_be_empty |= add_plain_step(built, i);
        add_state(built, (pt_sequence_state){.op = PT_SEQUENCE_JUMP});
        if (is_building(built))
            built->states[split].second = (int)(built->count - split);
    }
    may_be_empty |= add_plain_step(built, i);
    resolve_exits(built, start);
    return may_be_empty;
}

/* Adds STEP, or any ply if that is PT_NO_NODE. */
static bool add_repeated_step(program *built, uint32_t step)
{
    if (step != PT_NO_NODE)
        return add_step(built, step);
    add_state(built, (pt_sequence_state){.op = PT_SEQUENCE_ANY});
    return false;
}

static int64_t repeat_count(const program *built, const pt_node *argument)
{
    if (argument->kind == PT_NODE_CONSTANT && argument->constant.kind == PT_CELL_INTEGER)
        return argument->constant.integer;
    pt_ast_fail(built->tree, argument->offset, "%s needs a whole number or many here",
                built->node->function->name);
    return 0;
}

/* LOW is the first of the two arguments that give the counts. repeat() prefers many repetitions,
 * and gap() few. */
static bool add_repetition(program *built, uint32_t step, const pt_node *low)
{
    const pt_node *high = &built->tree->expression->nodes[low->next_sibling];
    int64_t least = repeat_count(built, low);
    int64_t most = repeat_count(built, high);
    if (most < PT_MAX(least, 1))
        pt_ast_fail(built->tree, high->offset, "the upper limit must be at least %jd",
                    (intmax_t)PT_MAX(least, 1));
    bool may_be_empty = false;
    for (int64_t i = 0; i < most && is_building(built); i++) {
        size_t split = built->count;
        if (i >= least)
            add_state(built, (pt_sequence_state){.op = PT_SEQUENCE_SPLIT,
                                                 .first = step != PT_NO_NODE,
                                                 .second = step == PT_NO_NODE});
        may_be_empty = add_repeated_step(built, step);
        if (i < least || most < PT_MAX_PLIES)
            continue;
        if (may_be_empty)
            pt_ast_fail(built->tree, built->node->offset,
                        "a step that is repeated without a limit must take at least one ply");
        add_state(built, (pt_sequence_state){.op = PT_SEQUENCE_JUMP,
                                             .first = -(int)(built->count - split)});
        break;
    }
    resolve_exits(built, 0);
    return may_be_empty || !least;
}

static bool add_arguments(program *built)
{
    const pt_node *nodes = built->tree->expression->nodes;
    uint32_t first = built->node->first_child;
    const char *name = built->node->function->name;
    if (strcmp(name, "gap") == 0)
        return add_repetition(built, PT_NO_NODE, &nodes[first]);
    if (strcmp(name, "repeat") == 0)
        return add_repetition(built, first, &nodes[nodes[first].next_sibling]);
    bool may_be_empty = true;
    for (uint32_t i = first; i != PT_NO_NODE && is_building(built); i = nodes[i].next_sibling)
        may_be_empty &= add_step(built, i);
    return may_be_empty;
}

/* The steps before the first choice are at known plies, so their targets can rule out a ply. */
static void exclude_targets(const pt_node *nodes, pt_node *node)
{
    for (size_t i = 0; i < PT_MIN(node->sequence->count, PT_LOOKAHEAD); i++) {
        const pt_sequence_state *state = &node->sequence->states[i];
        if (state->op == PT_SEQUENCE_SPLIT)
            return;
        if (state->op == PT_SEQUENCE_MOVE)
            node->excluded_targets[i] = ~pt_move_pattern_targets(state->move);
        else if (state->op == PT_SEQUENCE_TEST)
            node->excluded_targets[i] = nodes[state->node].excluded_targets[0];
    }
}

void pt_ast_compile_sequence(pt_ast_builder *tree, pt_node *node)
{
    program built = {.tree = tree, .node = node};
    bool may_be_empty = add_arguments(&built);
    pt_arena *arena = &tree->expression->arena;
    pt_sequence *sequence = pt_arena_alloc(arena, sizeof *sequence);
    pt_sequence_state *states = pt_arena_alloc(arena, (built.count + 1) * sizeof *states);
    if (!sequence || !states) {
        pt_ast_fail_memory(tree);
    } else if (is_building(&built)) {
        *sequence = (pt_sequence){states, built.count, may_be_empty, false};
        for (size_t i = 0; i < built.count; i++) {
            states[i] = built.states[i];
            sequence->has_choices |= states[i].op == PT_SEQUENCE_SPLIT;
        }
        node->sequence = sequence;
        exclude_targets(tree->expression->nodes, node);
    }
    free(built.states);
}
