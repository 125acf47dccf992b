#include "analyse/position_tree.h"

#include <stdlib.h>

#include "analyse/markers.h"
#include "notation/fen.h"
#include "notation/move_write.h"

enum {
    FIFTY_MOVES = 100 /* in plies */
};

/* Writes the indexes of NODE and of the earlier positions that it could repeat to HISTORY, the
 * latest first. Returns their number, which is at most FIFTY_MOVES + 1. */
static size_t list_history(const pt_position_tree *tree, size_t node, size_t *history)
{
    for (size_t count = 0;; node = tree->nodes[node].parent) {
        const pt_position_node *at = &tree->nodes[node];
        history[count++] = node;
        if (at->ply == 0 || at->pos.halfmove_clock == 0 || at->move == PT_NULL_MOVE ||
            count > FIFTY_MOVES)
            return count;
    }
}

bool pt_position_tree_add_start(pt_position_tree *tree, const pt_position *pos)
{
    if (!PT_RESERVE(tree->nodes, tree->capacity, tree->count + 1))
        return false;
    tree->nodes[tree->count] =
        (pt_position_node){.pos = *pos, .parent = tree->count, .occurrences = 1};
    tree->count++;
    return true;
}

bool pt_position_tree_add(pt_position_tree *tree, size_t parent, pt_move move)
{
    if (!PT_RESERVE(tree->nodes, tree->capacity, tree->count + 1))
        return false;
    pt_position_node *from = &tree->nodes[parent];
    pt_position_node *node = &tree->nodes[tree->count];
    *node =
        (pt_position_node){.pos = from->pos, .move = move, .parent = parent, .ply = from->ply + 1};
    from->has_child = true;
    pt_play(&node->pos, move);
    size_t history[FIFTY_MOVES + 1];
    size_t count = list_history(tree, tree->count++, history);
    for (size_t i = 0; i < count; i += 2)
        node->occurrences += pt_position_equal(&node->pos, &tree->nodes[history[i]].pos);
    return true;
}

/* A line that is being added: its last position, and the one from which a variation would start. */
typedef struct open_line {
    size_t last, branch;
} open_line;

static bool extend_line(pt_position_tree *tree, open_line *line, pt_annotation move, size_t depth,
                        size_t first_annotation)
{
    if (!pt_position_tree_add(tree, line->last, move.value))
        return false;
    *line = (open_line){tree->count - 1, line->last};
    pt_position_node *node = &tree->nodes[line->last];
    node->depth = depth;
    node->first_annotation = first_annotation;
    node->main_ply = move.ply;
    return true;
}

bool pt_position_tree_build(pt_position_tree *tree, const pt_game *game, bool variations)
{
    pt_arena_reset(&tree->arena);
    tree->count = 0;
    if (!pt_position_tree_add_start(tree, &game->start))
        return false;
    open_line lines[PT_MAX_DEPTH + 1] = {{0, 0}};
    size_t depth = 0;
    for (size_t ply = 0, next = 0; ply < game->plies || next < game->annotation_count;) {
        pt_annotation step;
        if (next == game->annotation_count || game->annotations[next].ply > ply) {
            step = (pt_annotation){PT_VARIATION_MOVE, (uint16_t)(ply + 1), game->moves[ply], {0}};
            ply++;
        } else if (!variations || pt_is_marked_line(game, next)) {
            next = pt_game_next_annotation(game, next);
            continue;
        } else {
            step = game->annotations[next++];
        }
        if (step.kind == PT_VARIATION_MOVE && !extend_line(tree, &lines[depth], step, depth, next))
            return false;
        if (step.kind == PT_VARIATION_START && depth < PT_MAX_DEPTH) {
            lines[depth + 1] = (open_line){lines[depth].branch, lines[depth].branch};
            depth++;
        }
        depth -= step.kind == PT_VARIATION_END && depth;
    }
    return true;
}

/* A flag for each main-line ply, and one for each annotation. */
typedef struct hit_flags {
    bool *plies, *annotations;
} hit_flags;

static pt_status flag_hit(void *context, pt_evaluator *evaluator, pt_hit hit)
{
    (void)evaluator;
    const hit_flags *flags = context;
    *(hit.annotation == PT_MAIN_LINE ? &flags->plies[hit.ply]
                                     : &flags->annotations[hit.annotation]) = true;
    return PT_OK;
}

bool pt_position_tree_choose(pt_position_tree *tree, const pt_selection *selection,
                             pt_evaluator *evaluator)
{
    const pt_game *game = evaluator->game;
    size_t count = game->plies + 1 + game->annotation_count;
    bool *memory = pt_arena_alloc(&tree->arena, count * sizeof(bool));
    if (!memory)
        return false;
    memset(memory, !pt_selection_is_per_ply(selection), count * sizeof(bool));
    hit_flags flags = {memory, memory + game->plies + 1};
    pt_selection_each_hit(selection, evaluator, flag_hit, &flags);
    for (pt_position_node *node = tree->nodes; node < tree->nodes + tree->count; node++)
        node->is_chosen =
            node->depth ? flags.annotations[node->first_annotation - 1] : flags.plies[node->ply];
    return true;
}

void pt_position_tree_want_chosen(pt_position_tree *tree, bool judged)
{
    for (pt_position_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        node->is_wanted |= node->is_chosen;
        tree->nodes[node->parent].is_wanted |= node->is_chosen && judged;
    }
}

/* A draw that a player could claim counts only where a line ends in it. */
static bool is_game_over(const pt_position_node *node)
{
    bool ends_line = !node->has_child && node->ply > 0;
    return !pt_has_legal_move(&node->pos) ||
           (ends_line && (node->occurrences >= 3 || pt_position_ending(&node->pos) != PT_ONGOING));
}

size_t pt_position_tree_count_searches(const pt_position_tree *tree)
{
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++)
        count += tree->nodes[i].is_wanted && !is_game_over(&tree->nodes[i]);
    return count;
}

/* The arguments of the command "position" for NODE. The earlier moves are given only if a position
 * has been repeated, and the move number never. Otherwise they would not change the result, but
 * would hide a transposition from the cache. */
static pt_text position_arguments(pt_position_tree *tree, size_t node)
{
    size_t history[FIFTY_MOVES + 1];
    size_t count = list_history(tree, node, history);
    bool has_repetition = false;
    for (size_t i = 0; i < count; i++)
        has_repetition |= tree->nodes[history[i]].occurrences > 1;
    size_t moves = has_repetition ? count - 1 : 0;
    pt_position start = tree->nodes[history[moves]].pos;
    start.halfmove_clock = PT_MIN(start.halfmove_clock, FIFTY_MOVES);
    start.move_number = start.halfmove_clock / 2 + 1;

    char text[sizeof "fen  moves" + PT_FEN_SIZE + FIFTY_MOVES * sizeof " e7e8q"];
    char *to = stpcpy(pt_fen_format(stpcpy(text, "fen "), &start), moves ? " moves" : "");
    while (moves--)
        to = pt_uci_format(stpcpy(to, " "), tree->nodes[history[moves]].move, start.variant);
    return pt_arena_copy(&tree->arena, pt_text_between(text, to));
}

pt_status pt_position_tree_search(pt_position_tree *tree, size_t first, size_t end, size_t multipv,
                                  bool is_deep, pt_engine_pool *engines, pt_error *error)
{
    pt_engine_search *searches = pt_arena_alloc(&tree->arena, (end - first) * sizeof *searches);
    size_t count = 0;
    for (size_t i = first; i < end && searches; i++) {
        pt_position_node *node = &tree->nodes[i];
        if (node->is_wanted && is_game_over(node)) {
            node->score = (pt_engine_score){0, pt_checkers(&node->pos) && pt_is_mated(&node->pos)};
            node->has_score = true;
            node->is_wanted = false;
        } else if (node->is_wanted) {
            pt_pv *lines = pt_arena_alloc(&tree->arena, multipv * sizeof *lines);
            searches[count++] = (pt_engine_search){
                node->pos, position_arguments(tree, i), multipv, is_deep, lines, 0};
        }
    }
    if (!searches || tree->arena.failed)
        return pt_fail_memory(error);
    pt_status status = pt_engine_pool_search(engines, searches, count, error);
    for (size_t i = first, done = 0; done < count && status == PT_OK; i++) {
        pt_position_node *node = &tree->nodes[i];
        if (!node->is_wanted)
            continue;
        node->is_wanted = false;
        node->lines = searches[done].lines;
        node->line_count = searches[done++].line_count;
        node->has_score = node->line_count > 0;
        if (node->has_score)
            node->score = node->lines[0].score;
    }
    return status;
}

void pt_position_tree_free(pt_position_tree *tree)
{
    free(tree->nodes);
    pt_arena_free(&tree->arena);
    *tree = (pt_position_tree){0};
}

double pt_score_centipawns(pt_engine_score score)
{
    if (score.is_mate)
        return score.value > 0 ? INFINITY : -INFINITY;
    return score.value;
}

double pt_node_centipawns(const pt_position_node *node)
{
    if (!node->has_score)
        return NAN;
    return pt_score_centipawns(node->score) * (node->pos.turn == PT_WHITE ? 1 : -1);
}
