/* Finds the roots of a repertoire, and the shortest line to each position. */
#include <stdlib.h>

#include "repertoire/graph.h"

static void remove_illustrations(pt_repertoire *repertoire, pt_repertoire_node *node)
{
    /* A gambit is often marked as a mistake too. It stays if it is the only move. */
    bool has_better = false;
    for (const pt_repertoire_edge *edge = node->edges; edge; edge = edge->next)
        has_better |= !edge->is_mistake && edge->move != PT_NULL_MOVE;
    for (pt_repertoire_edge **link = &node->edges; *link;) {
        bool is_rejected =
            (*link)->is_mistake && has_better && pt_repertoire_is_own_turn(repertoire, node);
        repertoire->mistakes += is_rejected;
        if (is_rejected || (*link)->move == PT_NULL_MOVE)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

/* A breadth-first search from ROOT, which adds the nodes that have no root yet to REACHED. Returns
 * false if ROOT itself has been reached before. */
static bool reach_from(pt_repertoire *repertoire, pt_repertoire_node *root)
{
    if (root->root)
        return false;
    size_t next = repertoire->reached_count;
    root->root = repertoire->reached[repertoire->reached_count++] = root;
    for (; next < repertoire->reached_count; next++) {
        for (const pt_repertoire_edge *edge = repertoire->reached[next]->edges; edge;
             edge = edge->next) {
            pt_repertoire_node *node = edge->to;
            if (node->root)
                continue;
            node->root = root;
            node->parent = edge;
            /* The move number must be that of this line, whatever a FEN tag said. */
            node->position = edge->from->position;
            pt_play(&node->position, edge->move);
            repertoire->reached[repertoire->reached_count++] = node;
        }
    }
    return true;
}

/* Searches afresh from the initial position and then from each of the COUNT STARTS, last first.
 * Replaces the starts that had already been reached by NULL, and reverses the array. */
static void search_backwards(pt_repertoire *repertoire, pt_repertoire_node **starts, size_t count)
{
    while (repertoire->reached_count) {
        pt_repertoire_node *node = repertoire->reached[--repertoire->reached_count];
        node->root = NULL;
        node->parent = NULL;
    }
    for (const pt_chapter *chapter = repertoire->chapters; chapter; chapter = chapter->next)
        if (pt_repertoire_is_initial(chapter->start))
            reach_from(repertoire, chapter->start);
    for (size_t i = count; i-- > 0;)
        if (starts[i] && !reach_from(repertoire, starts[i]))
            starts[i] = NULL;
    for (size_t i = 0; i < count / 2; i++) {
        pt_repertoire_node *start = starts[i];
        starts[i] = starts[count - 1 - i];
        starts[count - 1 - i] = start;
    }
}

bool pt_repertoire_connect(pt_repertoire *repertoire)
{
    size_t size = pt_repertoire_size(repertoire);
    for (size_t i = 0; i < size; i++)
        remove_illustrations(repertoire, repertoire->nodes[i]);
    repertoire->reached = calloc(size + 1, sizeof(pt_repertoire_node *));
    pt_repertoire_node **starts = calloc(size + 1, sizeof(pt_repertoire_node *));
    bool has_memory = repertoire->reached && starts;
    if (has_memory) {
        /* The first search drops the starts that an earlier chapter leads to, and the second those
         * that a later one leads to. The third is in the order of the file again, so that a
         * position that two roots share gets the line of the first. */
        size_t count = 0;
        for (const pt_chapter *chapter = repertoire->chapters; chapter; chapter = chapter->next)
            if (reach_from(repertoire, chapter->start))
                starts[count++] = chapter->start;
        search_backwards(repertoire, starts, count);
        search_backwards(repertoire, starts, count);
    }
    free((void *)starts);
    return has_memory;
}
