#include "analyse/annotate.h"

#include <stdlib.h>

#include "analyse/markers.h"
#include "game/setup_tags.h"
#include "rules/moves.h"

enum {
    MAX_VARIATION_PLIES = 10,
    LAST_MOVE_NAG = 6 /* $1 to $6 are ! ? !! ?? !? and ?! */
};

typedef struct insertion {
    size_t index; /* of the old annotation that it goes before */
    size_t order;
    pt_annotation annotation;
} insertion;

/* The changes are collected first and made at the end, since the tree refers to the annotations by
 * their indexes. An annotation that is to be removed becomes an empty comment until then. */
typedef struct annotator {
    pt_game *game;
    const pt_position_tree *tree;
    insertion *insertions;
    size_t count, capacity;
    pt_buffer comment;
} annotator;

static void insert(annotator *self, size_t index, const pt_position_node *node,
                   pt_annotation_kind kind, unsigned value)
{
    pt_text text = PT_TEXT("");
    if (kind == PT_ANNOTATION_COMMENT) {
        text = pt_game_copy_text(self->game, pt_buffer_text(&self->comment));
        self->comment.size = 0;
    }
    if (!PT_RESERVE(self->insertions, self->capacity, self->count + 1)) {
        self->game->failed = true;
        return;
    }
    self->insertions[self->count] =
        (insertion){index, self->count, {kind, (uint16_t)node->main_ply, (uint16_t)value, text}};
    self->count++;
}

static void remove_annotations(pt_game *game, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        game->annotations[i] =
            (pt_annotation){PT_ANNOTATION_COMMENT, game->annotations[i].ply, 0, PT_TEXT("")};
}

/* Whether the annotation at INDEX is a comment, a NAG or a variation on the move of NODE. Callers
 * go from its first_annotation with pt_game_next_annotation. */
static bool belongs_to(const pt_game *game, size_t index, const pt_position_node *node)
{
    return index < game->annotation_count && game->annotations[index].ply == node->main_ply &&
           game->annotations[index].kind != PT_VARIATION_MOVE &&
           game->annotations[index].kind != PT_VARIATION_END;
}

static void remove_earlier_run(pt_game *game, const pt_position_node *node)
{
    unsigned nag = 0;
    for (size_t i = node->first_annotation; belongs_to(game, i, node);) {
        size_t end = pt_game_next_annotation(game, i);
        if (pt_is_marked_line(game, i))
            remove_annotations(game, i, end);
        else if (game->annotations[i].kind == PT_ANNOTATION_COMMENT &&
                 game->annotations[i].text.size)
            nag |= pt_remove_marker(game, &game->annotations[i]);
        i = end;
    }
    for (size_t i = node->first_annotation; nag && belongs_to(game, i, node);
         i = pt_game_next_annotation(game, i))
        if (game->annotations[i].kind == PT_ANNOTATION_NAG && game->annotations[i].value == nag) {
            remove_annotations(game, i, i + 1);
            nag = 0;
        }
}

/* What the user has written on a move. */
typedef struct user_annotations {
    size_t comments_end; /* the index of the first variation, or else END */
    size_t end;
    bool has_move_nag;
    pt_move_list alternatives; /* the first moves of the variations */
} user_annotations;

static void find_user_annotations(const pt_game *game, const pt_position_node *node,
                                  user_annotations *found)
{
    found->has_move_nag = false;
    found->alternatives.count = 0;
    size_t i = found->comments_end = node->first_annotation;
    for (; belongs_to(game, i, node); i = pt_game_next_annotation(game, i)) {
        const pt_annotation *at = &game->annotations[i];
        found->has_move_nag |=
            at->kind == PT_ANNOTATION_NAG && at->value >= 1 && at->value <= LAST_MOVE_NAG;
        if (at->kind != PT_VARIATION_START) {
            found->comments_end += found->comments_end == i;
            continue;
        }
        while ((++at)->kind == PT_ANNOTATION_COMMENT)
            continue;
        if (at->kind == PT_VARIATION_MOVE && found->alternatives.count < PT_MAX_MOVES)
            found->alternatives.moves[found->alternatives.count++] = at->value;
    }
    found->end = i;
}

/* Appends "[%eval 0.31] " for SCORE, which is for SIDE. A checkmate has no evaluation. */
static void add_evaluation(pt_buffer *out, pt_engine_score score, pt_color side)
{
    int value = side == PT_WHITE ? score.value : -score.value;
    if (!score.is_mate)
        pt_buffer_printf(out, "[%%eval %s%d.%02d] ", value < 0 ? "-" : "", abs(value) / 100,
                         abs(value) % 100);
    else if (value)
        pt_buffer_printf(out, "[%%eval #%d] ", value);
}

static void insert_line(annotator *self, size_t index, const pt_position_node *node,
                        const pt_pv *line)
{
    size_t plies = PT_MIN(PT_MIN(line->plies, MAX_VARIATION_PLIES), PT_MAX_PLIES + 1 - node->ply);
    pt_engine_score after = line->score;
    after.value -= after.is_mate && after.value > 0;
    add_evaluation(&self->comment, after, pt_opponent(node->pos.turn));
    pt_add_line_marker(&self->comment, plies);
    insert(self, index, node, PT_VARIATION_START, 0);
    for (size_t i = 0; i < plies; i++) {
        insert(self, index, node, PT_VARIATION_MOVE, line->moves[i]);
        if (i == 0)
            insert(self, index, node, PT_ANNOTATION_COMMENT, 0);
    }
    insert(self, index, node, PT_VARIATION_END, 0);
}

/* Adds the engine's lines that are better than the move of NODE, unless the user has them. */
static void insert_better_lines(annotator *self, const pt_position_node *node,
                                const user_annotations *user)
{
    const pt_position_node *before = &self->tree->nodes[node->parent];
    for (size_t i = 0; i < before->line_count && node->depth < PT_MAX_DEPTH; i++) {
        const pt_pv *line = &before->lines[i];
        if (line->moves[0] == node->move ||
            pt_score_centipawns(line->score) <= -pt_score_centipawns(node->score))
            break;
        bool is_known = false;
        for (size_t j = 0; j < user->alternatives.count; j++)
            is_known |= user->alternatives.moves[j] == line->moves[0];
        if (!is_known)
            insert_line(self, user->end, node, line);
    }
}

pt_judgement pt_judge_node(const pt_position_tree *tree, size_t node)
{
    const pt_position_node *after = &tree->nodes[node];
    const pt_position_node *before = &tree->nodes[after->parent];
    if (node == 0 || after->move == PT_NULL_MOVE || !before->line_count ||
        before->lines[0].moves[0] == after->move)
        return PT_NO_JUDGEMENT;
    /* The usual start gets no [%eval], so we take the value that the field "judgement" will. */
    bool is_start = after->parent == 0 && !pt_is_setup(&before->pos, PT_CHESS);
    return pt_judge_move(is_start ? PT_START_CENTIPAWNS : pt_node_centipawns(before),
                         pt_node_centipawns(after), before->pos.turn);
}

static void annotate_node(annotator *self, size_t index)
{
    const pt_position_node *node = &self->tree->nodes[index];
    remove_earlier_run(self->game, node);
    if (!node->has_score || (node->score.is_mate && node->score.value == 0))
        return;
    user_annotations user;
    find_user_annotations(self->game, node, &user);
    pt_judgement judgement = pt_judge_node(self->tree, index);
    pt_judgement shown = user.has_move_nag ? PT_NO_JUDGEMENT : judgement;
    if (shown)
        insert(self, node->first_annotation, node, PT_ANNOTATION_NAG, pt_judgement_nag(shown));
    add_evaluation(&self->comment, node->score, node->pos.turn);
    pt_add_move_marker(&self->comment, shown);
    insert(self, user.comments_end, node, PT_ANNOTATION_COMMENT, 0);
    if (judgement)
        insert_better_lines(self, node, &user);
}

static int compare_insertions(const void *first, const void *second)
{
    const insertion *a = first;
    const insertion *b = second;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void apply_changes(annotator *self)
{
    pt_game *game = self->game;
    size_t capacity = game->annotation_count + self->count + 1;
    pt_annotation *merged = malloc(capacity * sizeof *merged);
    if (!merged) {
        game->failed = true;
        return;
    }
    if (self->count)
        qsort(self->insertions, self->count, sizeof(insertion), compare_insertions);
    size_t count = 0;
    for (size_t old = 0, added = 0; old < game->annotation_count || added < self->count;) {
        bool is_new = added < self->count && self->insertions[added].index <= old;
        merged[count] = is_new ? self->insertions[added++].annotation : game->annotations[old++];
        count += merged[count].kind != PT_ANNOTATION_COMMENT || merged[count].text.size;
    }
    free(game->annotations);
    game->annotations = merged;
    game->annotation_count = count;
    game->annotation_capacity = capacity;
}

void pt_annotate_game(pt_game *game, const pt_position_tree *tree)
{
    annotator self = {.game = game, .tree = tree};
    bool shows_start = pt_is_setup(&game->start, PT_CHESS);
    for (size_t i = shows_start ? 0 : 1; i < tree->count; i++)
        if (tree->nodes[i].is_chosen)
            annotate_node(&self, i);
    apply_changes(&self);
    game->failed |= self.comment.failed;
    free(self.insertions);
    pt_buffer_free(&self.comment);
}
