#include "book/tree.h"

#include <stdlib.h>

#include "base/hash_map.h"

/* A move that waits on the stack of the search. */
typedef struct tree_move {
    pt_position after;
    size_t ply; /* of the position before it */
    pt_move move;
    uint64_t weight;
    bool is_in_book;
} tree_move;

typedef struct tree_search {
    pt_book *book;
    pt_game *line;
    size_t last_ply;
    bool lacks_side[2]; /* the book was made for the other side only */
    pt_map expanded;    /* by key: the least ply at which the position's moves were followed */
    tree_move *stack;
    size_t size, capacity;
    pt_error *error;
} tree_search;

/* Lists the legal moves of POS after which the book has a move. */
static pt_status moves_into_book(const tree_search *search, const pt_position *pos,
                                 pt_book_moves *found)
{
    pt_move_list legal;
    pt_legal_moves(pos, &legal);
    found->count = 0;
    for (size_t i = 0; i < legal.count; i++) {
        pt_position after = *pos;
        pt_play(&after, legal.moves[i]);
        pt_book_moves answers;
        pt_status status = pt_book_probe(search->book, &after, &answers, search->error);
        if (status != PT_OK)
            return status;
        if (!answers.count)
            continue;
        size_t place = found->count++;
        for (; place && found->moves[place - 1].weight < answers.weight; place--)
            found->moves[place] = found->moves[place - 1];
        found->moves[place].move = legal.moves[i];
        found->moves[place].weight = answers.weight;
    }
    return PT_OK;
}

/* A book is for one side if the other has no move in ROOT, or after any first move. */
static pt_status find_missing_side(tree_search *search, const pt_position *root)
{
    pt_book_moves first;
    pt_book_moves answered = {0};
    pt_status status = pt_book_probe(search->book, root, &first, search->error);
    if (status == PT_OK)
        status = moves_into_book(search, root, &answered);
    search->lacks_side[root->turn] = first.count == 0;
    search->lacks_side[pt_opponent(root->turn)] = answered.count == 0;
    return status;
}

/* Pushes the moves of POS, which ends the line, unless they have been followed before. */
static pt_status push_moves(tree_search *search, const pt_position *pos, bool *transposes)
{
    size_t ply = search->line->plies;
    if (ply >= search->last_ply)
        return PT_OK;
    pt_book_moves found;
    pt_status status = pt_book_probe(search->book, pos, &found, search->error);
    bool is_in_book = found.count > 0;
    if (status == PT_OK && !is_in_book && search->lacks_side[pos->turn])
        status = moves_into_book(search, pos, &found);
    if (status != PT_OK || !found.count)
        return status;

    uint64_t key = pt_book_key(pos);
    bool is_new = false;
    size_t *least_ply =
        pt_map_insert(&search->expanded, (pt_text){(const char *)&key, sizeof key}, &is_new);
    if (!least_ply || !PT_RESERVE(search->stack, search->capacity, search->size + found.count))
        return pt_fail_memory(search->error);
    /* Under a limit, a shorter move order can go further than the first one did. */
    *transposes = !is_new && (ply >= *least_ply || search->last_ply == PT_MAX_PLIES);
    if (*transposes)
        return PT_OK;
    *least_ply = ply;
    while (found.count--) {
        tree_move *next = &search->stack[search->size++];
        *next = (tree_move){*pos, ply, found.moves[found.count].move,
                            found.moves[found.count].weight, is_in_book};
        pt_play(&next->after, next->move);
    }
    return PT_OK;
}

/* Cuts LINE back to the position before NEXT, and plays that. The tree already has the comments
 * of the moves that stay. */
static void play_tree_move(pt_game *line, const tree_move *next, pt_buffer *scratch)
{
    line->plies = next->ply;
    pt_game_add_move(line, next->move);
    if (!next->is_in_book)
        return;
    scratch->size = 0;
    pt_buffer_printf(scratch, "weight %ju", (uintmax_t)next->weight);
    pt_game_add_comment(line, pt_game_copy_text(line, pt_buffer_text(scratch)));
    line->failed |= scratch->failed;
}

pt_status pt_book_tree(pt_book *book, pt_game *line, pt_book_tree_limits limits,
                       pt_merged_games *tree, pt_error *error)
{
    tree_search search = {.book = book,
                          .line = line,
                          .last_ply = line->plies +
                                      (size_t)PT_MIN(limits.max_plies, PT_MAX_PLIES - line->plies),
                          .expanded = PT_MAP_OF(size_t),
                          .error = error};
    pt_buffer scratch = {0};
    pt_position root;
    pt_game_position(line, line->plies, &root);
    bool transposes = false;
    pt_status status = find_missing_side(&search, &root);
    if (status == PT_OK)
        status = push_moves(&search, &root, &transposes);
    while (status == PT_OK && search.size) {
        const tree_move next = search.stack[--search.size];
        size_t waiting = search.size;
        play_tree_move(line, &next, &scratch);
        transposes = false;
        status = push_moves(&search, &next.after, &transposes);
        if (status != PT_OK || search.size > waiting)
            continue;
        if (transposes)
            pt_game_add_comment(line, PT_TEXT("transposes"));
        if (line->failed || pt_merged_games_add(tree, line) != PT_OK)
            status = pt_fail_memory(error);
        else if (pt_merged_games_memory(tree) + pt_map_memory(&search.expanded) +
                     line->arena.memory >
                 limits.memory)
            status =
                pt_fail(error, PT_ERR_LIMIT,
                        "the tree is larger than --memory allows; --max-plies makes it smaller");
        line->annotation_count = 0;
    }
    pt_buffer_free(&scratch);
    pt_map_free(&search.expanded);
    free(search.stack);
    return status;
}
