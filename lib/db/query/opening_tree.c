#include "db/query/opening_tree.h"

#include <stdlib.h>

#include "base/hash_map.h"
#include "db/query/move_table.h"
#include "game/edit.h"
#include "game/merge_games.h"
#include "game/setup_tags.h"
#include "rules/zobrist.h"

/* A branch that has yet to get its children. */
typedef struct bud {
    pt_position pos;
    size_t branch;
    uint64_t games;
} bud;

typedef struct level {
    bud *buds;
    size_t count, capacity;
} level;

typedef struct grower {
    const pt_db_set *corpus;
    pt_opening_tree_limits limits;
    pt_opening_tree *tree;
    level now, next;
    pt_map seen; /* whether the position of a key has children */
    pt_position_totals totals;
} grower;

static bool add_branch(grower *self, pt_opening_node branch, const pt_position *after, bool buds)
{
    pt_opening_tree *tree = self->tree;
    level *next = &self->next;
    if (!PT_RESERVE(tree->nodes, tree->capacity, tree->count + 1) ||
        !PT_RESERVE(next->buds, next->capacity, next->count + 1))
        return false;
    if (buds)
        next->buds[next->count++] = (bud){*after, tree->count, branch.totals.games};
    tree->nodes[tree->count++] = branch;
    return true;
}

static size_t memory_of(const grower *self)
{
    return self->tree->count * sizeof(pt_opening_node) +
           (self->now.count + self->next.count) * sizeof(bud) + pt_map_memory(&self->seen);
}

static bool is_in_line(const pt_opening_tree *tree, size_t last, uint64_t key)
{
    size_t index = last;
    while (index && tree->nodes[index].key != key)
        index = tree->nodes[index].parent;
    return tree->nodes[index].key == key;
}

static pt_status grow_bud(grower *self, const bud *from, bool is_last_level, pt_error *error)
{
    pt_opening_tree *tree = self->tree;
    uint64_t key = tree->nodes[from->branch].key;
    bool is_new = false;
    bool *has_children =
        pt_map_insert(&self->seen, (pt_text){(const char *)&key, sizeof key}, &is_new);
    if (!has_children)
        return pt_fail_memory(error);
    tree->nodes[from->branch].transposes = *has_children;
    if (!is_new)
        return PT_OK;

    const pt_position_totals *totals = &self->totals;
    pt_status status = pt_query_moves(self->corpus, &from->pos, &self->totals, error);
    if (status != PT_OK)
        return status;
    if (from->branch == 0) {
        tree->nodes[0].totals = totals->all;
        tree->nodes[0].side = totals->all_sides;
    }
    tree->nodes[from->branch].first_child = tree->count;
    for (size_t i = 0; i < totals->count && totals->moves[i].games >= self->limits.min_games; i++) {
        pt_position after = from->pos;
        pt_play(&after, totals->moves[i].move);
        pt_opening_node branch = {.totals = totals->moves[i],
                                  .side = pt_position_totals_side(totals, totals->moves[i].move),
                                  .key = pt_key(&after),
                                  .parent = from->branch};
        branch.repeats = is_in_line(tree, from->branch, branch.key);
        if (!add_branch(self, branch, &after, !is_last_level && !branch.repeats))
            return pt_fail_memory(error);
        tree->nodes[from->branch].child_count++;
        *has_children = true;
    }
    if (memory_of(self) > self->limits.memory)
        return pt_fail(error, PT_ERR_LIMIT,
                       "the tree does not fit --memory; --min-games makes it smaller");
    return PT_OK;
}

static int compare_buds(const void *left, const void *right)
{
    const bud *a = left;
    const bud *b = right;
    if (a->games != b->games)
        return a->games > b->games ? -1 : 1;
    return (a->branch > b->branch) - (a->branch < b->branch);
}

pt_status pt_query_opening_tree(const pt_db_set *corpus, const pt_position *root,
                                pt_opening_tree_limits limits, pt_opening_tree *tree,
                                pt_error *error)
{
    pt_status status = pt_db_set_begin(corpus, error);
    if (status != PT_OK)
        return status;
    grower self = {.corpus = corpus, .limits = limits, .tree = tree, .seen = PT_MAP_OF(bool)};
    tree->root = *root;
    if (!add_branch(&self, (pt_opening_node){.key = pt_key(root)}, root, true))
        status = pt_fail_memory(error);
    for (size_t ply = 1; status == PT_OK && ply <= limits.plies && self.next.count; ply++) {
        level spare = {self.now.buds, 0, self.now.capacity};
        self.now = self.next;
        self.next = spare;
        qsort(self.now.buds, self.now.count, sizeof(bud), compare_buds);
        for (size_t i = 0; status == PT_OK && i < self.now.count; i++)
            status = grow_bud(&self, &self.now.buds[i], ply == limits.plies, error);
    }
    pt_db_set_end(corpus);
    free(self.now.buds);
    free(self.next.buds);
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

/* Adds to FOREST the line to each branch, with a comment on its last move. PATH is scratch. */
static pt_status plant(const pt_opening_tree *tree, const pt_game *line, bool has_player,
                       pt_game *path, pt_merged_games *forest)
{
    pt_buffer comment = {0};
    pt_status status = PT_OK;
    size_t depth = 0;
    size_t index = 0;
    pt_game_set_start(path, &line->start);
    for (size_t i = 0; i < line->plies; i++)
        pt_game_add_move(path, line->moves[i]);
    do {
        const pt_opening_node *branch = &tree->nodes[index];
        comment.size = path->annotation_count = 0;
        if (depth && !path->failed) {
            path->plies = line->plies + depth - 1;
            pt_game_add_move(path, branch->totals.move);
        }
        pt_add_totals(&comment, &branch->totals, has_player ? &branch->side : NULL);
        pt_buffer_add_string(&comment, branch->transposes ? ", transposes" : "");
        pt_buffer_add_string(&comment, branch->repeats ? ", repeats" : "");
        pt_game_add_comment(path, pt_buffer_text(&comment));
        status = path->failed || comment.failed ? PT_ERR_MEMORY : pt_merged_games_add(forest, path);
    } while (status == PT_OK && (index = pt_opening_tree_next(tree, index, &depth)));
    pt_buffer_free(&comment);
    return status;
}

pt_status pt_opening_tree_game(const pt_opening_tree *tree, const pt_game *line, bool has_player,
                               pt_game *game, pt_error *error)
{
    if (line->plies > PT_MAX_PLIES - PT_MAX_TREE_PLIES)
        return pt_fail(error, PT_ERR_LIMIT, "the line to the tree is too long");
    pt_game scratch = {0};
    pt_merged_games *forest = pt_merged_games_new();
    pt_status status = forest ? plant(tree, line, has_player, &scratch, forest) : PT_ERR_MEMORY;
    if (status == PT_OK)
        status = pt_merged_games_get(forest, 0, &scratch);
    if (status == PT_OK)
        pt_game_copy(game, &scratch);
    pt_merged_games_free(forest);
    pt_game_free(&scratch);
    return status == PT_OK && !game->failed ? PT_OK : pt_fail_memory(error);
}
