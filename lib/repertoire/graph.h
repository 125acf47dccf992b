/* An opening repertoire as a directed graph. Each position is one node, whatever the move order or
 * the chapter that reaches it, and each move is an edge. A repetition makes a cycle.
 *
 *     pt_repertoire repertoire = {.side = PT_WHITE};
 *     pt_repertoire_add(&repertoire, game, walk);     for each game of the file
 *     pt_repertoire_connect(&repertoire);
 *
 * After that the graph is read-only, so threads may share it. */
#ifndef PT_REPERTOIRE_GRAPH_H
#define PT_REPERTOIRE_GRAPH_H

#include "game/walk.h"
#include "select/position_set.h"

/* One game of the file. */
typedef struct pt_chapter {
    struct pt_chapter *next;
    struct pt_repertoire_node *start;
    pt_text title; /* with its number, as in "3: The Najdorf" */
} pt_chapter;

typedef struct pt_repertoire_edge {
    struct pt_repertoire_edge *next; /* the next move of FROM, in the order of the file */
    struct pt_repertoire_node *from, *to;
    const pt_chapter *chapter; /* the first that has this move */
    pt_text comment;           /* the first comment on it, without commands such as [%cal] */
    pt_move move;
    bool is_mistake; /* it is marked ? or ?? */
} pt_repertoire_edge;

typedef struct pt_repertoire_node {
    pt_position position;
    size_t index; /* in NODES */
    pt_repertoire_edge *edges;

    /* These are set by pt_repertoire_connect. */
    const pt_repertoire_edge *parent;      /* the last move of the shortest line; NULL in a root */
    const struct pt_repertoire_node *root; /* where that line starts; NULL if there is none */
} pt_repertoire_node;

/* All zeros, with SIDE set, is empty. */
typedef struct pt_repertoire {
    pt_color side; /* of its owner */
    pt_chapter *chapters, *last_chapter;
    unsigned position_classes; /* a bit for the position_class of each chapter's variant */
    pt_position_set positions;
    pt_repertoire_node **nodes; /* numbered like POSITIONS, in the order of the file */
    size_t node_capacity;
    pt_arena arena;

    /* These are set by pt_repertoire_connect. */
    pt_repertoire_node **reached; /* the nodes that have a root; a parent comes before its child */
    size_t reached_count;
    size_t mistakes; /* the own moves that were left out */
} pt_repertoire;

/* Adds GAME as a chapter, with all its variations but those that an engine's analysis added. WALK
 * is scratch space. Returns false if memory ran out. */
bool pt_repertoire_add(pt_repertoire *repertoire, pt_game *game, pt_walk *walk);

/* Removes the moves that are only illustrations: null moves, and own moves that are marked as
 * mistakes where the position has a better one. Then finds a line to each position that can still
 * be reached. The roots of the lines are the usual start position, and the start of each chapter
 * that no other chapter leads to. Returns false if memory ran out. */
bool pt_repertoire_connect(pt_repertoire *repertoire);

size_t pt_repertoire_memory(const pt_repertoire *repertoire);
void pt_repertoire_free(pt_repertoire *repertoire);

static inline size_t pt_repertoire_size(const pt_repertoire *repertoire)
{
    return repertoire->positions.map.count;
}

/* The node of POS, or NULL if the repertoire does not reach it. */
static inline const pt_repertoire_node *pt_repertoire_find(const pt_repertoire *repertoire,
                                                           const pt_position *pos)
{
    size_t index = pt_position_set_find(&repertoire->positions, pos);
    return index != PT_NOT_IN_SET && repertoire->nodes[index]->root ? repertoire->nodes[index]
                                                                    : NULL;
}

/* Whether a game of VARIANT can reach any position of the repertoire. */
static inline bool pt_repertoire_covers(const pt_repertoire *repertoire, pt_variant variant)
{
    return repertoire->position_classes >> pt_variants[variant].position_class & 1;
}

/* Whether the owner is to move. */
static inline bool pt_repertoire_is_own_turn(const pt_repertoire *repertoire,
                                             const pt_repertoire_node *node)
{
    return node->position.turn == repertoire->side;
}

/* Whether NODE has the usual start position of its variant. */
bool pt_repertoire_is_initial(const pt_repertoire_node *node);

/* Appends the line that leads to NODE, and then LAST unless that is PT_NO_MOVE, as in
 * "1. e4 e5 2. Nf3". If the root is a set-up position, the text starts with "fen FEN moves", so
 * that pt_position_parse can read it in either case. */
void pt_repertoire_add_line(pt_buffer *out, const pt_repertoire_node *node, pt_move last);

/* Appends all moves of NODE in SAN, separated by spaces. */
void pt_repertoire_add_choices(pt_buffer *out, const pt_repertoire_node *node);

#endif
