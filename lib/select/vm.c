/* Compiles the syntax tree of an expression to code for a stack machine, and runs that code. The
 * code of each node is one contiguous range, so any subexpression can be run by itself. */
#include <stdlib.h>

#include "base/assert.h"
#include "select/expression.h"

typedef enum opcode {
    PUSH_CONSTANT,
    PUSH_TAG,
    PUSH_PLY_FIELD,
    PUSH_GAME_FIELD,
    CALL,
    SHORT_CIRCUIT, /* after a child of "and" or "or": skips the others if it decides */
    TO_BOOLEAN,    /* after their last child */
    ENTER,         /* moves to another ply, before the argument of prev(), any(), ... */
    LEAVE,
    CALL_OWN /* before the arguments of a function that runs them itself */
} opcode;

typedef struct pt_instruction {
    opcode op;
    const pt_node *node;
} instruction;

static bool is_chain(const pt_node *node)
{
    return node->kind == PT_NODE_AND || node->kind == PT_NODE_OR;
}

static bool runs_own_arguments(const pt_node *node)
{
    return node->kind == PT_NODE_CALL && node->function->span == PT_SPAN_OWN;
}

static bool visits_other_plies(const pt_node *node)
{
    return node->kind == PT_NODE_CALL && node->function->span != PT_SPAN_HERE &&
           !runs_own_arguments(node);
}

static opcode last_op(const pt_node *node)
{
    switch (node->kind) {
    case PT_NODE_CONSTANT:
        return PUSH_CONSTANT;
    case PT_NODE_TAG:
        return PUSH_TAG;
    case PT_NODE_FIELD:
        return node->depends & PT_DEPENDS_ON_PLY ? PUSH_PLY_FIELD : PUSH_GAME_FIELD;
    default:
        return is_chain(node) ? TO_BOOLEAN : visits_other_plies(node) ? LEAVE : CALL;
    }
}

static void compute_code_size(pt_node *nodes, pt_node *node)
{
    node->size = is_chain(node) ? node->arity : visits_other_plies(node) ? 2 : 1;
    for (uint32_t i = node->first_child; i != PT_NO_NODE; i = nodes[i].next_sibling)
        node->size += nodes[i].size;
}

/* Writes NODE's own instructions, and sets the START of each of its children. */
static void emit_node(pt_node *nodes, const pt_node *node, instruction *code)
{
    uint32_t at = node->start;
    if (visits_other_plies(node) || runs_own_arguments(node))
        code[at++] = (instruction){runs_own_arguments(node) ? CALL_OWN : ENTER, node};
    for (uint32_t i = node->first_child; i != PT_NO_NODE; i = nodes[i].next_sibling) {
        nodes[i].start = at;
        at += nodes[i].size;
        if (is_chain(node) && nodes[i].next_sibling != PT_NO_NODE)
            code[at++] = (instruction){SHORT_CIRCUIT, node};
    }
    if (!runs_own_arguments(node))
        code[at] = (instruction){last_op(node), node};
}

bool pt_expression_emit_code(pt_expression *expression)
{
    pt_node *nodes = expression->nodes;
    for (size_t i = 0; i < expression->node_count; i++)
        if (nodes[i].kind != PT_NODE_REMOVED)
            compute_code_size(nodes, &nodes[i]);
    expression->code = calloc(pt_expression_root(expression)->size, sizeof(instruction));
    if (!expression->code)
        return false;
    for (size_t i = expression->node_count; i--;)
        if (nodes[i].kind != PT_NODE_REMOVED)
            emit_node(nodes, &nodes[i], expression->code);
    return true;
}

void pt_expression_free(pt_expression *expression)
{
    for (size_t i = 0; i < expression->node_count; i++) {
        pt_regex_free(expression->nodes[i].regex);
        free(expression->nodes[i].positions.items);
    }
    free(expression->nodes);
    free(expression->code);
    pt_arena_free(&expression->arena);
    *expression = (pt_expression){0};
}

/* Fields that need the moves are cached, since a search may ask for them at every ply. */
static pt_cell game_field(pt_evaluator *eval, const pt_field *field)
{
    if (field->needs == PT_NEEDS_TAGS)
        return field->value(eval);
    const pt_cell *known = pt_eval_cache_find(eval, field);
    if (known)
        return *known;
    bool reads_itself = field->depends & (PT_DEPENDS_ON_OPENINGS | PT_DEPENDS_ON_TERMINATION);
    if (!reads_itself && !pt_eval_need(eval, field->needs))
        return pt_cell_missing();
    return pt_eval_cache_store(eval, field, field->value(eval));
}

/* The first ply that NODE looks at. It may lie past the end of the line. */
static size_t first_ply(const pt_evaluator *eval, const pt_node *node)
{
    switch (node->function->span) {
    case PT_SPAN_PREVIOUS:
        return eval->ply ? eval->ply - 1 : SIZE_MAX;
    case PT_SPAN_NEXT:
        return eval->ply + 1;
    case PT_SPAN_GIVEN:
        return (size_t)node->constant.integer;
    case PT_SPAN_LAST:
        return eval->line->game->plies;
    default:
        return 0;
    }
}

/* Begins a function that looks at other plies. It stores the current ply in TOP[0] and an empty
 * result in TOP[1], and moves to the function's first ply. Returns false if the value is already
 * known, or there is no such ply; the value is then in TOP[0]. */
static bool enter(pt_evaluator *eval, const pt_node *node, pt_cell *top)
{
    const pt_cell *known =
        node->function->span == PT_SPAN_ALL ? pt_eval_cache_find(eval, node) : NULL;
    top[0] = known ? *known : pt_cell_missing();
    if (known || !pt_eval_need(eval, node->needs))
        return false;
    size_t ply = first_ply(eval, node);
    if (ply > eval->line->game->plies)
        return false;
    top[0] = pt_cell_count(eval->ply);
    top[1] = pt_cell_missing();
    eval->ply = ply;
    return true;
}

/* Ends one evaluation of the argument. FRAME holds the two values from enter, and then the
 * argument's value. Returns false if the argument must be evaluated again at the next ply. */
static bool leave(pt_evaluator *eval, const pt_node *node, pt_cell *frame)
{
    pt_cell result = frame[2];
    if (node->function->span == PT_SPAN_ALL) {
        result = frame[1] = node->function->call(eval, node, frame + 1);
        bool found = result.kind == PT_CELL_BOOLEAN && result.boolean;
        if (!found && eval->ply < eval->line->game->plies) {
            eval->ply++;
            return false;
        }
        result = pt_eval_cache_store(eval, node, result);
    }
    eval->ply = (size_t)frame[0].integer;
    frame[0] = result;
    return true;
}

static pt_cell call(pt_evaluator *eval, const pt_node *node, const pt_cell *arguments)
{
    if (node->function->depends && !pt_eval_need(eval, PT_NEEDS_MOVES))
        return pt_cell_missing();
    return node->function->call(eval, node, arguments);
}

/* The arguments use the stack from TOP on. They are part of the outermost node's code, so the stack
 * already has room for them. */
static pt_cell call_with_own_span(const pt_expression *expression, const pt_node *node,
                                  pt_evaluator *eval, const pt_cell *top)
{
    if (!pt_eval_need(eval, node->needs))
        return pt_cell_missing();
    size_t used = eval->stack_used;
    eval->stack_used = (size_t)(top - eval->stack);
    eval->expression = expression;
    pt_cell result = node->function->call(eval, node, NULL);
    eval->stack_used = used;
    return result;
}

pt_cell pt_expression_run(const pt_expression *expression, const pt_node *node, pt_evaluator *eval)
{
    PT_ASSERT(node >= expression->nodes && node <= pt_expression_root(expression));
    /* No instruction pushes more than two values. */
    if (!PT_RESERVE(eval->stack, eval->stack_capacity, 2 * (size_t)node->size)) {
        eval->failed = true;
        return pt_cell_missing();
    }
    eval->openings = expression->openings;
    pt_cell *top = eval->stack + eval->stack_used;
    const instruction *code = expression->code;
    for (size_t next = node->start, end = next + node->size; next < end;) {
        const pt_node *at = code[next].node;
        switch (code[next++].op) {
        case PUSH_CONSTANT:
            *top++ = at->constant;
            break;
        case PUSH_TAG:
            *top++ = pt_tag_value(eval->game, at->constant.text);
            break;
        case PUSH_PLY_FIELD:
            *top++ = pt_eval_need(eval, at->needs) ? at->field->value(eval) : pt_cell_missing();
            break;
        case PUSH_GAME_FIELD:
            *top++ = game_field(eval, at->field);
            break;
        case CALL:
            top -= at->arity;
            *top = call(eval, at, top);
            top++;
            break;
        case SHORT_CIRCUIT:
            if (pt_cell_is_true(&top[-1]) == (at->kind == PT_NODE_OR))
                next = at->start + at->size - 1;
            else
                top--;
            break;
        case TO_BOOLEAN:
            top[-1] = pt_cell_boolean(pt_cell_is_true(&top[-1]));
            break;
        case ENTER:
            if (enter(eval, at, top++))
                top++;
            else
                next = at->start + at->size;
            break;
        case LEAVE:
            if (leave(eval, at, --top - 2))
                top--;
            else
                next = at->start + 1;
            break;
        case CALL_OWN:
            *top = call_with_own_span(expression, at, eval, top);
            top++;
            next = at->start + at->size;
            break;
        }
    }
    return top[-1];
}
