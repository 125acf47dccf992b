#include "game/merge_games.h"

#include <stdlib.h>

#include "base/hash_map.h"
#include "game/walk.h"
#include "rules/zobrist.h"

typedef struct node_annotation {
    struct node_annotation *next;
    bool is_leading; /* it is written before its move */
    pt_annotation annotation;
} node_annotation;

typedef struct node {
    struct node *parent, *first_child, *next_sibling;
    node_annotation *annotations;
    pt_move move;
} node;

typedef struct tree {
    node root;
    pt_game head; /* the start position and the shared tags */
} tree;

struct pt_merged_games {
    pt_map trees; /* by the key of the start */
    pt_map seen_annotations;
    pt_arena arena;
    pt_buffer key;
    pt_walk walk;
};

pt_merged_games *pt_merged_games_new(void)
{
    pt_merged_games *merged = calloc(1, sizeof *merged);
    if (merged)
        merged->trees = PT_MAP_OF(tree);
    return merged;
}

void pt_merged_games_free(pt_merged_games *merged)
{
    if (!merged)
        return;
    for (size_t i = 0; i < merged->trees.count; i++)
        pt_game_free(&((tree *)pt_map_value(&merged->trees, i))->head);
    pt_map_free(&merged->trees);
    pt_map_free(&merged->seen_annotations);
    pt_arena_free(&merged->arena);
    pt_buffer_free(&merged->key);
    pt_walk_free(&merged->walk);
    free(merged);
}

size_t pt_merged_games_count(const pt_merged_games *merged)
{
    return merged->trees.count;
}

size_t pt_merged_games_memory(const pt_merged_games *merged)
{
    return merged->arena.memory + pt_map_memory(&merged->seen_annotations) +
           pt_map_memory(&merged->trees);
}

static node *child_for(pt_merged_games *merged, node *parent, pt_move move)
{
    node **link = &parent->first_child;
    while (*link && (*link)->move != move)
        link = &(*link)->next_sibling;
    if (!*link) {
        *link = pt_arena_alloc_aligned(&merged->arena, sizeof(node), _Alignof(node));
        if (*link)
            **link = (node){.parent = parent, .move = move};
    }
    return *link;
}

static bool add_annotation(pt_merged_games *merged, node *at, pt_annotation annotation,
                           bool is_leading)
{
    uintptr_t identity[2] = {(uintptr_t)at, annotation.value};
    merged->key.size = 0;
    pt_buffer_add(&merged->key, identity, sizeof identity);
    pt_buffer_add_text(&merged->key, annotation.text);
    bool added = false;
    if (merged->key.failed ||
        !pt_map_insert(&merged->seen_annotations, pt_buffer_text(&merged->key), &added))
        return false;
    node_annotation *entry = added ? pt_arena_alloc(&merged->arena, sizeof *entry) : NULL;
    if (!entry)
        return !added;
    annotation.text = pt_arena_copy(&merged->arena, annotation.text);
    /* The list is circular and the node points to its last entry, so appending takes one step. */
    *entry =
        (node_annotation){at->annotations ? at->annotations->next : entry, is_leading, annotation};
    if (at->annotations)
        at->annotations->next = entry;
    at->annotations = entry;
    return !merged->arena.failed;
}

static tree *tree_for(pt_merged_games *merged, const pt_game *game)
{
    uint64_t key[2] = {pt_key(&game->start), game->start.variant};
    bool added = false;
    tree *found = pt_map_insert(&merged->trees, (pt_text){(const char *)key, sizeof key}, &added);
    if (!found)
        return NULL;
    pt_game *head = &found->head;
    if (added) {
        pt_game bare = *game;
        bare.plies = bare.annotation_count = 0;
        pt_game_copy(head, &bare);
        pt_game_remove_tag(head, PT_TEXT("Result"));
        pt_game_remove_tag(head, PT_TEXT("PlyCount"));
    }
    for (size_t i = head->tag_count; i-- > 0;) {
        pt_tag tag = head->tags[i];
        const pt_tag *other = pt_game_find_tag(game, tag.name);
        bool needed = pt_text_is(tag.name, "FEN") || pt_text_is(tag.name, "Variant");
        if (!needed && !(other && pt_text_equal(other->value, tag.value)))
            pt_game_remove_tag(head, tag.name);
    }
    return head->failed ? NULL : found;
}

/* Adds the comments and NAGs before the first move of a variation. The walk has just played that
 * move. */
static bool add_leading_annotations(pt_merged_games *merged, node *at)
{
    const pt_annotation *move = &merged->walk.game->annotations[merged->walk.annotations - 1];
    const pt_annotation *first = move;
    while (first[-1].kind == PT_ANNOTATION_COMMENT || first[-1].kind == PT_ANNOTATION_NAG)
        first--;
    for (; first < move; first++)
        if (!add_annotation(merged, at, *first, true))
            return false;
    return true;
}

/* Adds the moves of the variation whose annotations begin at FIRST, without those of nested
 * ones. */
static bool add_variation(pt_merged_games *merged, node *at, const pt_game *game, size_t first)
{
    for (size_t i = first;
         at && i < game->annotation_count && game->annotations[i].kind != PT_VARIATION_END;
         i = pt_game_next_annotation(game, i))
        if (game->annotations[i].kind == PT_VARIATION_MOVE)
            at = child_for(merged, at, game->annotations[i].value);
    return at != NULL;
}

pt_status pt_merged_games_add(pt_merged_games *merged, const pt_game *game)
{
    tree *found = tree_for(merged, game);
    node *last = found ? &found->root : NULL;
    /* The first child of a node continues its line. So all moves of a line are added before its
     * variations, since a variation may repeat a move of the line and then branch off. */
    for (size_t i = 0; last && game->annotation_count && i < game->plies; i++)
        last = child_for(merged, last, game->moves[i]);
    if (!last)
        return PT_ERR_MEMORY;
    node *ends[PT_MAX_DEPTH + 1] = {&found->root}; /* the last node of each open line */
    pt_walk *walk = &merged->walk;
    pt_walk_start(walk, game);
    bool opening = false;
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        node **end = &ends[walk->lines.depth];
        bool ok = true;
        if (step.kind == PT_VARIATION_START) {
            *end = end[-1]->parent ? end[-1]->parent : end[-1];
            ok = add_variation(merged, *end, game, walk->annotations);
            opening = true;
        } else if (step.kind == PT_VARIATION_END) {
            opening = false;
        } else if (step.kind == PT_VARIATION_MOVE) {
            *end = child_for(merged, *end, step.value);
            ok = *end && (!opening || add_leading_annotations(merged, *end));
            opening = false;
        } else if (!opening) {
            ok = add_annotation(merged, *end, step, false);
        } else if (game->annotations[walk->annotations].kind == PT_VARIATION_END) {
            /* a variation with comments but no moves */
            ok = add_annotation(merged, end[-1], step, false);
        }
        if (!ok)
            return PT_ERR_MEMORY;
    }
    return walk->failed ? PT_ERR_MEMORY : PT_OK;
}

static void write_annotations(pt_game *game, const node *at, bool is_leading)
{
    for (const node_annotation *r = at->annotations; r; r = r == at->annotations ? NULL : r) {
        r = r->next;
        if (r->is_leading != is_leading)
            continue;
        if (r->annotation.kind == PT_ANNOTATION_COMMENT)
            pt_game_add_comment(game, r->annotation.text);
        else
            pt_game_add_annotation(game, PT_ANNOTATION_NAG, r->annotation.value);
    }
}

static void write_move(pt_game *game, const node *at, size_t depth)
{
    write_annotations(game, at, true);
    if (depth)
        pt_game_add_annotation(game, PT_VARIATION_MOVE, at->move);
    else
        pt_game_add_move(game, at->move);
    write_annotations(game, at, false);
}

pt_status pt_merged_games_get(const pt_merged_games *merged, size_t index, pt_game *game)
{
    const tree *found = pt_map_value(&merged->trees, index);
    pt_game_copy(game, &found->head);
    game->result = PT_UNFINISHED;
    write_annotations(game, &found->root, false);

    /* PGN writes a move, then each alternative to it as a whole variation, and then the moves that
     * follow it. */
    const node *open_variations[PT_MAX_DEPTH]; /* the first move of each open variation */
    size_t depth = 0;
    for (const node *at = &found->root; at->first_child || depth;) {
        const node *done = at->first_child;
        if (done) {
            write_move(game, done, depth);
        } else {
            done = open_variations[--depth];
            pt_game_add_annotation(game, PT_VARIATION_END, 0);
        }
        if (!done->next_sibling) {
            at = done->parent->first_child;
            continue;
        }
        if (depth == PT_MAX_DEPTH)
            return PT_ERR_LIMIT;
        at = open_variations[depth++] = done->next_sibling;
        pt_game_add_annotation(game, PT_VARIATION_START, 0);
        write_move(game, at, depth);
    }
    return game->failed ? PT_ERR_MEMORY : PT_OK;
}
