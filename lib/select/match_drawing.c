#include "select/match_drawing.h"

#include <stdlib.h>

#include "select/square_sets.h"

/* A node that remains to be drawn. Of a set, only the SHOWN squares matter to the match. */
typedef struct drawing_task {
    const pt_node *node;
    size_t ply;
    pt_bitboard shown;
} drawing_task;

typedef struct drawing_walk {
    pt_drawing *drawing;
    const pt_expression *expression;
    pt_evaluator *eval;
    drawing_task *tasks;
    size_t count, capacity;
} drawing_walk;

static void add_task(drawing_walk *walk, drawing_task task)
{
    if (PT_RESERVE(walk->tasks, walk->capacity, walk->count + 1))
        walk->tasks[walk->count++] = task;
    else
        walk->eval->failed = true;
}

static bool is_call_of(const pt_node *node, const char *name)
{
    return node->kind == PT_NODE_CALL && strcmp(node->function->name, name) == 0;
}

static pt_cell value_of_node(const drawing_walk *walk, const pt_node *node)
{
    return pt_expression_run(walk->expression, node, walk->eval);
}

static pt_bitboard set_argument(const drawing_walk *walk, const pt_node *node, bool is_second)
{
    const pt_node *nodes = walk->expression->nodes;
    const pt_node *first = &nodes[node->first_child];
    pt_cell value = value_of_node(walk, is_second ? &nodes[first->next_sibling] : first);
    return pt_cell_squares(&value);
}

/* Draws the attacks that put the SHOWN squares into the set of NODE. */
static void draw_attacks(const drawing_walk *walk, const pt_node *node, pt_bitboard shown)
{
    bool is_pin = is_call_of(node, "pinned");
    bool is_xray = is_call_of(node, "xray");
    bool is_hanging = is_call_of(node, "hanging");
    bool is_backward = is_call_of(node, "attackers");
    if (!is_pin && !is_xray && !is_hanging && !is_backward && !is_call_of(node, "attacks"))
        return;
    pt_bitboard first = set_argument(walk, node, false);
    pt_bitboard second = is_pin || is_xray ? set_argument(walk, node, true) : 0;
    const pt_position *pos = pt_evaluator_position(walk->eval);
    for (pt_bitboard pieces = is_hanging    ? pt_occupied(pos)
                              : is_backward ? shown
                                            : first;
         pieces;) {
        pt_square from = pt_pop_lsb(&pieces);
        pt_bitboard piece = pt_bit(from);
        pt_bitboard targets = pt_set_attacks(pos, piece) & (is_backward ? first : shown);
        if (is_xray)
            targets = pt_set_xray(pos, piece, second) & shown;
        if (is_pin)
            targets = pt_set_xray(pos, piece, pt_set_pinned(pos, piece, second) & shown) & second;
        pt_draw_arrows(walk->drawing, PT_RED, from, targets);
    }
}

/* A set that covers much of the board, such as all that a queen attacks, shows only its pieces. */
static pt_bitboard draw_set(const drawing_walk *walk, const drawing_task *task)
{
    enum {
        MAX_DRAWN_SQUARES = 8
    };
    pt_cell value = value_of_node(walk, task->node);
    pt_bitboard shown = pt_cell_squares(&value) & task->shown;
    if (pt_popcount(shown) > MAX_DRAWN_SQUARES)
        shown &= pt_occupied(pt_evaluator_position(walk->eval));
    pt_draw_squares(walk->drawing, PT_RED, shown);
    draw_attacks(walk, task->node, shown);
    return shown;
}

static void draw_task(drawing_walk *walk, drawing_task task)
{
    const pt_node *nodes = walk->expression->nodes;
    const pt_node *node = task.node;
    pt_ply_span span = node->kind == PT_NODE_CALL ? node->function->span : PT_SPAN_HERE;
    walk->eval->ply = task.ply;
    if (node->type == PT_SQUARES) {
        task.shown = draw_set(walk, &task);
        if (!is_call_of(node, "&") && !is_call_of(node, "|"))
            return;
    } else if (span == PT_SPAN_OWN || is_call_of(node, "motif")) {
        /* These functions draw their own moves while they run. */
        walk->eval->drawing = node->function->depends & PT_IS_MEMOIZED ? NULL : walk->drawing;
        value_of_node(walk, node);
        walk->eval->drawing = NULL;
        return;
    } else if (span == PT_SPAN_PREVIOUS && task.ply) {
        task.ply--;
    } else if (span != PT_SPAN_HERE || is_call_of(node, "not") || is_call_of(node, "if")) {
        return;
    }
    for (uint32_t i = node->first_child; i != PT_NO_NODE; i = nodes[i].next_sibling) {
        pt_cell value = value_of_node(walk, &nodes[i]);
        if (node->kind == PT_NODE_OR && !pt_cell_is_true(&value))
            continue;
        if (nodes[i].depends & PT_IS_DRAWN)
            add_task(walk, (drawing_task){&nodes[i], task.ply, task.shown});
    }
}

void pt_draw_condition(pt_drawing *drawing, const pt_expression *expression, const pt_node *node,
                       pt_evaluator *eval)
{
    size_t ply = eval->ply;
    drawing_walk walk = {.drawing = drawing, .expression = expression, .eval = eval};
    add_task(&walk, (drawing_task){node, ply, PT_ALL_SQUARES});
    while (walk.count)
        draw_task(&walk, walk.tasks[--walk.count]);
    free(walk.tasks);
    eval->ply = ply;
}
