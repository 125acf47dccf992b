#include "game/merge_games.h"

#include <stdlib.h>

#include "base/hash_map.h"
#include "game/walk.h"
#include "rules/zobrist.h"

typedef struct remark {
    struct remark *next;
    bool leads; /* it stands before its move */
    pt_annotation note;
} remark;

typedef struct node {
    struct node *parent, *first_child, *next_sibling;
    remark *remarks;
    pt_move move;
} node;

typedef struct tree {
    node root;
    pt_game head; /* the start and the shared tags */
} tree;

struct pt_merged_games {
    pt_map trees; /* by the key of the start */
    pt_map known_remarks;
    pt_arena arena;
    pt_buffer key;
    pt_walk walk;
};

pt_merged_games *pt_merged_games_new(void)
{
    pt_merged_games *forest = calloc(1, sizeof *forest);
    if (forest)
        forest->trees = PT_MAP_OF(tree);
    return forest;
}

void pt_merged_games_free(pt_merged_games *forest)
{
    if (!forest)
        return;
    for (size_t i = 0; i < forest->trees.count; i++)
        pt_game_free(&((tree *)pt_map_value(&forest->trees, i))->head);
    pt_map_free(&forest->trees);
    pt_map_free(&forest->known_remarks);
    pt_arena_free(&forest->arena);
    pt_buffer_free(&forest->key);
    pt_walk_free(&forest->walk);
    free(forest);
}

size_t pt_merged_games_count(const pt_merged_games *forest)
{
    return forest->trees.count;
}

size_t pt_merged_games_memory(const pt_merged_games *forest)
{
    return forest->arena.memory + pt_map_memory(&forest->known_remarks) +
           pt_map_memory(&forest->trees);
}

static node *child_for(pt_merged_games *forest, node *parent, pt_move move)
{
    node **link = &parent->first_child;
    while (*link && (*link)->move != move)
        link = &(*link)->next_sibling;
    if (!*link) {
        *link = pt_arena_alloc_aligned(&forest->arena, sizeof(node), _Alignof(node));
        if (*link)
            **link = (node){.parent = parent, .move = move};
    }
    return *link;
}

static bool add_remark(pt_merged_games *forest, node *at, pt_annotation note, bool leads)
{
    uintptr_t identity[2] = {(uintptr_t)at, note.value};
    forest->key.size = 0;
    pt_buffer_add(&forest->key, identity, sizeof identity);
    pt_buffer_add_text(&forest->key, note.text);
    bool added = false;
    if (forest->key.failed ||
        !pt_map_insert(&forest->known_remarks, pt_buffer_text(&forest->key), &added))
        return false;
    remark *fresh = added ? pt_arena_alloc(&forest->arena, sizeof *fresh) : NULL;
    if (!fresh)
        return !added;
    note.text = pt_arena_copy(&forest->arena, note.text);
    /* A ring whose handle is its last member, so that appending takes one step. */
    *fresh = (remark){at->remarks ? at->remarks->next : fresh, leads, note};
    if (at->remarks)
        at->remarks->next = fresh;
    at->remarks = fresh;
    return !forest->arena.failed;
}

static tree *tree_for(pt_merged_games *forest, const pt_game *game)
{
    uint64_t key[2] = {pt_key(&game->start), game->start.variant};
    bool added = false;
    tree *found = pt_map_insert(&forest->trees, (pt_text){(const char *)key, sizeof key}, &added);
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

/* The remarks that open the variation whose first move WALK has just played. */
static bool add_leading_remarks(pt_merged_games *forest, node *at)
{
    const pt_annotation *move = &forest->walk.game->annotations[forest->walk.annotations - 1];
    const pt_annotation *first = move;
    while (first[-1].kind == PT_ANNOTATION_COMMENT || first[-1].kind == PT_ANNOTATION_NAG)
        first--;
    for (; first < move; first++)
        if (!add_remark(forest, at, *first, true))
            return false;
    return true;
}

/* A node's first child continues its line. So the moves of a line are added before its variations,
 * one of which may repeat a move of the line and then branch off. */
static bool add_main_line(pt_merged_games *forest, node *at, const pt_game *game)
{
    for (size_t i = 0; at && i < game->plies; i++)
        at = child_for(forest, at, game->moves[i]);
    return at != NULL;
}

/* The same for the variation whose notes begin at FIRST. */
static bool add_variation(pt_merged_games *forest, node *at, const pt_game *game, size_t first)
{
    for (size_t i = first;
         at && i < game->annotation_count && game->annotations[i].kind != PT_VARIATION_END;
         i = pt_game_next_annotation(game, i))
        if (game->annotations[i].kind == PT_VARIATION_MOVE)
            at = child_for(forest, at, game->annotations[i].value);
    return at != NULL;
}

pt_status pt_merged_games_add(pt_merged_games *forest, const pt_game *game)
{
    tree *found = tree_for(forest, game);
    if (!found || (game->annotation_count && !add_main_line(forest, &found->root, game)))
        return PT_ERR_MEMORY;
    node *ends[PT_MAX_DEPTH + 1] = {&found->root}; /* of the open lines */
    pt_walk *walk = &forest->walk;
    pt_walk_start(walk, game);
    bool opening = false;
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        node **end = &ends[walk->lines.depth];
        bool sound = true;
        if (step.kind == PT_VARIATION_START) {
            *end = end[-1]->parent ? end[-1]->parent : end[-1];
            sound = add_variation(forest, *end, game, walk->annotations);
            opening = true;
        } else if (step.kind == PT_VARIATION_END) {
            opening = false;
        } else if (step.kind == PT_VARIATION_MOVE) {
            *end = child_for(forest, *end, step.value);
            sound = *end && (!opening || add_leading_remarks(forest, *end));
            opening = false;
        } else if (!opening) {
            sound = add_remark(forest, *end, step, false);
        } else if (game->annotations[walk->annotations].kind == PT_VARIATION_END) {
            sound = add_remark(forest, end[-1], step, false); /* a variation of words alone */
        }
        if (!sound)
            return PT_ERR_MEMORY;
    }
    return walk->failed ? PT_ERR_MEMORY : PT_OK;
}

static void write_remarks(pt_game *game, const node *at, bool leads)
{
    for (const remark *r = at->remarks; r; r = r == at->remarks ? NULL : r) {
        r = r->next;
        if (r->leads != leads)
            continue;
        if (r->note.kind == PT_ANNOTATION_COMMENT)
            pt_game_add_comment(game, r->note.text);
        else
            pt_game_add_annotation(game, PT_ANNOTATION_NAG, r->note.value);
    }
}

static void write_move(pt_game *game, const node *at, size_t depth)
{
    write_remarks(game, at, true);
    if (depth)
        pt_game_add_annotation(game, PT_VARIATION_MOVE, at->move);
    else
        pt_game_add_move(game, at->move);
    write_remarks(game, at, false);
}

pt_status pt_merged_games_get(const pt_merged_games *forest, size_t index, pt_game *game)
{
    const tree *found = pt_map_value(&forest->trees, index);
    pt_game_copy(game, &found->head);
    game->result = PT_UNFINISHED;
    write_remarks(game, &found->root, false);

    /* PGN has a move, then each of its rivals with all that follows that, then its own sequel. */
    const node *rivals[PT_MAX_DEPTH]; /* the first move of each open variation */
    size_t depth = 0;
    for (const node *at = &found->root; at->first_child || depth;) {
        const node *done = at->first_child;
        if (done) {
            write_move(game, done, depth);
        } else {
            done = rivals[--depth];
            pt_game_add_annotation(game, PT_VARIATION_END, 0);
        }
        if (!done->next_sibling) {
            at = done->parent->first_child;
            continue;
        }
        if (depth == PT_MAX_DEPTH)
            return PT_ERR_LIMIT;
        at = rivals[depth++] = done->next_sibling;
        pt_game_add_annotation(game, PT_VARIATION_START, 0);
        write_move(game, at, depth);
    }
    return game->failed ? PT_ERR_MEMORY : PT_OK;
}
