#include "select/pending_comments.h"

#include <stdlib.h>

#include "select/evaluator.h"

typedef struct pt_pending_comment {
    size_t index; /* of the annotation that it is inserted before */
    size_t ply;
    size_t start, end; /* of its text */
} pending_comment;

/* Records a comment whose text has just been appended to pending->texts, from offset START on. */
static void add_pending(pt_pending_comments *pending, const pt_game *game, pt_hit hit, size_t start)
{
    bool is_main = hit.annotation == PT_MAIN_LINE;
    size_t ply = is_main ? hit.ply : game->annotations[hit.annotation].ply;
    size_t index = is_main ? pt_first_annotation_from(game, ply) : hit.annotation + 1;
    while (index < game->annotation_count && game->annotations[index].ply == ply &&
           (game->annotations[index].kind == PT_ANNOTATION_COMMENT ||
            game->annotations[index].kind == PT_ANNOTATION_NAG))
        index++;
    if (PT_RESERVE(pending->items, pending->capacity, pending->count + 1))
        pending->items[pending->count++] =
            (pending_comment){index, ply, start, pending->texts.size};
    else
        pending->texts.failed = true;
}

void pt_pending_comments_add(pt_pending_comments *pending, const pt_game *game, pt_hit hit,
                             pt_text text)
{
    size_t start = pending->texts.size;
    pt_buffer_add_text(&pending->texts, text);
    add_pending(pending, game, hit, start);
}

void pt_pending_comments_add_values(pt_pending_comments *pending, const pt_game *game,
                                    const pt_columns *columns, pt_evaluator *evaluator,
                                    size_t first, size_t last)
{
    for (size_t ply = first; ply <= PT_MIN(last, game->plies); ply++) {
        pt_evaluator_seek(evaluator, ply);
        const pt_cell *cells = pt_columns_cells(columns, evaluator);
        size_t start = pending->texts.size;
        for (size_t i = 0; i < columns->count; i++) {
            if (cells[i].kind != PT_CELL_MISSING && pending->texts.size > start)
                pt_buffer_add_string(&pending->texts, ", ");
            pt_cell_format(&pending->texts, &cells[i]);
        }
        if (pending->texts.size > start)
            add_pending(pending, game, (pt_hit){.ply = ply, .annotation = PT_MAIN_LINE}, start);
    }
}

static int compare_comments(const void *first, const void *second)
{
    const pending_comment *a = first;
    const pending_comment *b = second;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

void pt_pending_comments_apply(pt_pending_comments *pending, pt_game *game)
{
    size_t old_count = game->annotation_count;
    size_t count = pending->count;
    pt_text texts = pt_game_copy_text(game, pt_buffer_text(&pending->texts));
    game->failed |=
        pending->texts.failed || game->arena.failed ||
        !PT_RESERVE(game->annotations, game->annotation_capacity, old_count + count + 1);
    pending->count = pending->texts.size = 0;
    if (game->failed || !count)
        return;
    qsort(pending->items, count, sizeof *pending->items, compare_comments);

    /* The merge is done in place: the old annotations are moved to the end of the array, and then
     * merged with the new ones from the front. */
    pt_annotation *old =
        memmove(game->annotations + count, game->annotations, old_count * sizeof(pt_annotation));
    game->annotation_count = 0;
    for (size_t i = 0, kept = 0; i <= count; i++) {
        while (kept < (i < count ? pending->items[i].index : old_count))
            game->annotations[game->annotation_count++] = old[kept++];
        if (i == count)
            break;
        const pending_comment *item = &pending->items[i];
        size_t before = game->annotation_count;
        pt_game_add_comment(game,
                            pt_text_between(texts.data + item->start, texts.data + item->end));
        if (game->annotation_count > before)
            game->annotations[before].ply = (uint16_t)item->ply;
    }
}

void pt_pending_comments_free(pt_pending_comments *pending)
{
    free(pending->items);
    pt_buffer_free(&pending->texts);
    *pending = (pt_pending_comments){0};
}
