#include "db/query/opening_tree.h"

#include <stdlib.h>

#include "base/hash_map.h"
#include "db/query/move_table.h"
#include "game/edit.h"
#include "game/merge_games.h"
#include "game/setup_tags.h"
#include "rules/zobrist.h"

/* A node that is waiting to be expanded. */
typedef struct leaf {
    pt_position pos;
    size_t node;
    uint64_t games;
} leaf;

/* The leaves at one depth: the frontier of the breadth-first search. */
typedef struct level {
    leaf *leaves;
    size_t count, capacity;
} level;

typedef struct tree_builder {
    const pt_db_set *db_set;
    pt_opening_tree_limits limits;
    pt_opening_tree *tree;
    level now, next;
    pt_map seen; /* for the hash of each expanded position, whether it got children */
    pt_position_totals totals;
} tree_builder;

static bool add_node(tree_builder *self, pt_opening_node node, const pt_position *after,
                     bool is_expanded)
{
    pt_opening_tree *tree = self->tree;
    level *next = &self->next;
    if (!PT_RESERVE(tree->nodes, tree->capacity, tree->count + 1) ||
        !PT_RESERVE(next->leaves, next->capacity, next->count + 1))
        return false;
    if (is_expanded)
        next->leaves[next->count++] = (leaf){*after, tree->count, node.totals.games};
    tree->nodes[tree->count++] = node;
    return true;
}

static size_t memory_of(const tree_builder *self)
{
    return self->tree->count * sizeof(pt_opening_node) +
           (self->now.count + self->next.count) * sizeof(leaf) + pt_map_memory(&self->seen);
}

/* Whether the node LAST or one of its ancestors has the position hash KEY. */
static bool is_in_line(const pt_opening_tree *tree, size_t last, uint64_t key)
{
    size_t index = last;
    while (index && tree->nodes[index].key != key)
        index = tree->nodes[index].parent;
    return tree->nodes[index].key == key;
}

static pt_status expand_leaf(tree_builder *self, const leaf *from, bool is_last_level,
                             pt_error *error)
{
    pt_opening_tree *tree = self->tree;
    uint64_t key = tree->nodes[from->node].key;
    bool is_new = false;
    bool *has_children =
        pt_map_insert(&self->seen, (pt_text){(const char *)&key, sizeof key}, &is_new);
    if (!has_children)
        return pt_fail_memory(error);
    tree->nodes[from->node].transposes = *has_children;
    if (!is_new)
        return PT_OK;

    const pt_position_totals *totals = &self->totals;
    pt_status status = pt_query_moves(self->db_set, &from->pos, &self->totals, error);
    if (status != PT_OK)
        return status;
    if (from->node == 0) {
        tree->nodes[0].totals = totals->all;
        tree->nodes[0].side = totals->all_sides;
    }
    tree->nodes[from->node].first_child = tree->count;
    for (size_t i = 0; i < totals->count && totals->moves[i].games >= self->limits.min_games; i++) {
        pt_position after = from->pos;
        pt_play(&after, totals->moves[i].move);
        pt_opening_node node = {.totals = totals->moves[i],
                                .side = pt_position_totals_side(totals, totals->moves[i].move),
                                .key = pt_key(&after),
                                .parent = from->node};
        node.repeats = is_in_line(tree, from->node, node.key);
        if (!add_node(self, node, &after, !is_last_level && !node.repeats))
            return pt_fail_memory(error);
        tree->nodes[from->node].child_count++;
        *has_children = true;
    }
    if (memory_of(self) > self->limits.memory)
        return pt_fail(error, PT_ERR_LIMIT,
                       "the tree needs more than --memory allows; --min-games makes it smaller");
    return PT_OK;
}

static int compare_leaves(const void *left, const void *right)
{
    const leaf *a = left;
    const leaf *b = right;
    if (a->games != b->games)
        return a->games > b->games ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

pt_status pt_query_opening_tree(const pt_db_set *db_set, const pt_position *root,
                                pt_opening_tree_limits limits, pt_opening_tree *tree,
                                pt_error *error)
{
    pt_status status = pt_db_set_begin(db_set, error);
    if (status != PT_OK)
        return status;
    tree_builder self = {.db_set = db_set, .limits = limits, .tree = tree, .seen = PT_MAP_OF(bool)};
    tree->root = *root;
    if (!add_node(&self, (pt_opening_node){.key = pt_key(root)}, root, true))
        status = pt_fail_memory(error);
    for (size_t ply = 1; status == PT_OK && ply <= limits.plies && self.next.count; ply++) {
        level spare = {self.now.leaves, 0, self.now.capacity};
        self.now = self.next;
        self.next = spare;
        qsort(self.now.leaves, self.now.count, sizeof(leaf), compare_leaves);
        for (size_t i = 0; status == PT_OK && i < self.now.count; i++)
            status = expand_leaf(&self, &self.now.leaves[i], ply == limits.plies, error);
    }
    pt_db_set_end(db_set);
    free(self.now.leaves);
    free(self.next.leaves);
    pt_map_free(&self.seen);
    pt_position_totals_free(&self.totals);
    return status;
}

void pt_opening_tree_free(pt_opening_tree *tree)
{
    free(tree->nodes);
    *tree = (pt_opening_tree){0};
}

size_t pt_opening_tree_next(const pt_opening_tree *tree, size_t index, size_t *depth)
{
    if (tree->nodes[index].child_count) {
        ++*depth;
        return tree->nodes[index].first_child;
    }
    for (; index; index = tree->nodes[index].parent, --*depth) {
        const pt_opening_node *parent = &tree->nodes[tree->nodes[index].parent];
        if (index + 1 < parent->first_child + parent->child_count)
            return index + 1;
    }
    return 0;
}

/* Adds the line to each node to MERGED, with a comment on its last move. PATH is scratch space. */
static pt_status merge_lines(const pt_opening_tree *tree, const pt_game *line, bool has_player,
                             pt_game *path, pt_merged_games *merged)
{
    pt_buffer comment = {0};
    pt_status status = PT_OK;
    size_t depth = 0;
    size_t index = 0;
    pt_game_set_start(path, &line->start);
    for (size_t i = 0; i < line->plies; i++)
        pt_game_add_move(path, line->moves[i]);
    do {
        const pt_opening_node *node = &tree->nodes[index];
        comment.size = path->annotation_count = 0;
        if (depth && !path->failed) {
            path->plies = line->plies + depth - 1;
            pt_game_add_move(path, node->totals.move);
        }
        pt_add_totals(&comment, &node->totals, has_player ? &node->side : NULL);
        pt_buffer_add_string(&comment, node->transposes ? ", transposes" : "");
        pt_buffer_add_string(&comment, node->repeats ? ", repeats" : "");
        pt_game_add_comment(path, pt_buffer_text(&comment));
        status = path->failed || comment.failed ? PT_ERR_MEMORY : pt_merged_games_add(merged, path);
    } while (status == PT_OK && (index = pt_opening_tree_next(tree, index, &depth)));
    pt_buffer_free(&comment);
    return status;
}

pt_status pt_opening_tree_game(const pt_opening_tree *tree, const pt_game *line, bool has_player,
                               pt_game *game, pt_error *error)
{
    if (line->plies > PT_MAX_PLIES - PT_MAX_TREE_PLIES)
        return pt_fail(error, PT_ERR_LIMIT, "too many moves lead to the position of the tree");
    pt_game scratch = {0};
    pt_merged_games *merged = pt_merged_games_new();
    pt_status status =
        merged ? merge_lines(tree, line, has_player, &scratch, merged) : PT_ERR_MEMORY;
    if (status == PT_OK)
        status = pt_merged_games_get(merged, 0, &scratch);
    if (status == PT_OK)
        pt_game_copy(game, &scratch);
    pt_merged_games_free(merged);
    pt_game_free(&scratch);
    return status == PT_OK && !game->failed ? PT_OK : pt_fail_memory(error);
}
