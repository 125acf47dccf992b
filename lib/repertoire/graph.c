/* Builds the graph from games, and writes its lines as text. connect.c finds the lines. */
#include "repertoire/graph.h"

#include <stdlib.h>

#include "analyse/markers.h"
#include "game/edit.h"
#include "notation/fen.h"
#include "notation/move_write.h"

enum {
    NAG_MISTAKE = 2,
    NAG_BLUNDER = 4
};

/* Finds or adds the node of POS. Returns NULL if memory ran out. */
static pt_repertoire_node *node_for(pt_repertoire *repertoire, const pt_position *pos)
{
    size_t index = pt_position_set_find(&repertoire->positions, pos);
    if (index != PT_NOT_IN_SET)
        return repertoire->nodes[index];
    index = pt_repertoire_size(repertoire);
    pt_repertoire_node *node = pt_arena_alloc(&repertoire->arena, sizeof *node);
    if (!node || !PT_RESERVE(repertoire->nodes, repertoire->node_capacity, index + 1) ||
        !pt_position_set_add(&repertoire->positions, pos, NULL))
        return NULL;
    *node = (pt_repertoire_node){.position = *pos, .index = index};
    return repertoire->nodes[index] = node;
}

/* Finds or adds the edge of MOVE, the last move of LINE. Returns NULL if memory ran out. */
static pt_repertoire_edge *edge_for(pt_repertoire *repertoire, const pt_line_state *line,
                                    pt_move move)
{
    pt_repertoire_node *from = node_for(repertoire, &line->before);
    pt_repertoire_node *to = node_for(repertoire, &line->after);
    if (!from || !to)
        return NULL;
    pt_repertoire_edge **link = &from->edges;
    while (*link && (*link)->move != move)
        link = &(*link)->next;
    if (!*link) {
        *link = pt_arena_alloc(&repertoire->arena, sizeof **link);
        if (*link)
            **link = (pt_repertoire_edge){
                .from = from, .to = to, .chapter = repertoire->last_chapter, .move = move};
    }
    return *link;
}

/* Lichess and Chess Forge have a tag for the title. ChessBase users put it in the players' tags. */
static void add_title(pt_buffer *out, const pt_game *game)
{
    static const char *const choices[][2] = {
        {"ChapterName"}, {"ChapterTitle"}, {"White", "Black"}, {"Event"}};
    pt_buffer_add_unsigned(out, game->number);
    size_t bare_size = out->size;
    for (size_t i = 0; i < PT_COUNT(choices) && out->size == bare_size; i++) {
        for (size_t j = 0; j < PT_COUNT(choices[i]) && choices[i][j]; j++) {
            pt_text value = pt_game_tag(game, choices[i][j]);
            if (!pt_tag_is_missing(value))
                pt_buffer_printf(out, "%s%.*s", out->size == bare_size ? ": " : " - ",
                                 PT_TEXT_ARG(value));
        }
    }
}

static bool add_chapter(pt_repertoire *repertoire, const pt_game *game)
{
    pt_chapter *chapter = pt_arena_alloc(&repertoire->arena, sizeof *chapter);
    pt_repertoire_node *start = node_for(repertoire, &game->start);
    if (!chapter || !start)
        return false;
    pt_buffer title = {0};
    add_title(&title, game);
    *chapter = (pt_chapter){.start = start,
                            .title = pt_arena_copy(&repertoire->arena, pt_buffer_text(&title))};
    *(repertoire->chapters ? &repertoire->last_chapter->next : &repertoire->chapters) = chapter;
    repertoire->last_chapter = chapter;
    repertoire->position_classes |= 1U << pt_variants[game->start.variant].position_class;
    bool added = !title.failed;
    pt_buffer_free(&title);
    return added;
}

static void annotate_edge(pt_repertoire *repertoire, pt_repertoire_edge *edge, pt_game *game,
                          pt_annotation annotation)
{
    static const char *const all_commands[] = {"[%", NULL};
    if (annotation.kind == PT_ANNOTATION_NAG)
        edge->is_mistake |= annotation.value == NAG_MISTAKE || annotation.value == NAG_BLUNDER;
    else if (annotation.kind == PT_ANNOTATION_COMMENT && !edge->comment.size)
        edge->comment = pt_arena_copy(&repertoire->arena,
                                      pt_comment_without(game, annotation.text, all_commands));
}

/* Moves WALK to the end of the variation that it has just entered. */
static void skip_variation(pt_walk *walk)
{
    const size_t depth = walk->lines.depth;
    for (pt_annotation step; walk->lines.depth >= depth && pt_walk_next(walk, &step);)
        continue;
}

bool pt_repertoire_add(pt_repertoire *repertoire, pt_game *game, pt_walk *walk)
{
    /* A chapter without moves is an introduction, and its start is no part of the repertoire. */
    if (game->plies == 0)
        return true;
    if (!add_chapter(repertoire, game))
        return false;
    pt_repertoire_edge *last_moves[PT_MAX_DEPTH + 1] = {0}; /* of each open line */
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        pt_repertoire_edge **last = &last_moves[walk->lines.depth];
        if (step.kind == PT_VARIATION_MOVE) {
            *last = edge_for(repertoire, &walk->lines.line, step.value);
            if (!*last)
                return false;
        } else if (step.kind == PT_VARIATION_START) {
            *last = NULL;
            if (pt_is_marked_line(game, walk->annotations - 1))
                skip_variation(walk);
        } else if (*last) {
            annotate_edge(repertoire, *last, game, step);
        }
    }
    return !walk->failed && !game->failed && !repertoire->arena.failed;
}

size_t pt_repertoire_memory(const pt_repertoire *repertoire)
{
    return repertoire->arena.memory + pt_map_memory(&repertoire->positions.map) +
           repertoire->node_capacity * sizeof(pt_repertoire_node *);
}

void pt_repertoire_free(pt_repertoire *repertoire)
{
    pt_position_set_free(&repertoire->positions);
    pt_arena_free(&repertoire->arena);
    free((void *)repertoire->nodes);
    free((void *)repertoire->reached);
    *repertoire = (pt_repertoire){0};
}

bool pt_repertoire_is_initial(const pt_repertoire_node *node)
{
    pt_position initial;
    pt_position_start(&initial, node->position.variant);
    return pt_position_equal(&node->position, &initial);
}

static void add_numbered_move(pt_buffer *out, const pt_repertoire_node *from, pt_move move)
{
    if (from->parent || !pt_repertoire_is_initial(from))
        pt_buffer_add_string(out, from->parent ? " " : " moves ");
    if (!from->parent || from->position.turn == PT_WHITE)
        pt_add_move_number(out, &from->position);
    pt_add_move(out, &from->position, move, NULL);
}

void pt_repertoire_add_line(pt_buffer *out, const pt_repertoire_node *node, pt_move last)
{
    if (!pt_repertoire_is_initial(node->root)) {
        pt_buffer_add_string(out, "fen ");
        pt_add_fen(out, &node->root->position);
    }
    const pt_repertoire_edge **path = NULL;
    size_t plies = 0;
    size_t capacity = 0;
    for (const pt_repertoire_edge *edge = node->parent; edge; edge = edge->from->parent) {
        if (!PT_RESERVE(path, capacity, plies + 1)) {
            out->failed = true;
            break;
        }
        path[plies++] = edge;
    }
    while (plies--)
        add_numbered_move(out, path[plies]->from, path[plies]->move);
    free((void *)path);
    if (last != PT_NO_MOVE)
        add_numbered_move(out, node, last);
}

void pt_repertoire_add_choices(pt_buffer *out, const pt_repertoire_node *node)
{
    for (const pt_repertoire_edge *edge = node->edges; edge; edge = edge->next) {
        pt_add_move(out, &node->position, edge->move, NULL);
        if (edge->next)
            pt_buffer_add_char(out, ' ');
    }
}
