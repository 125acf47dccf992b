#include "select/pending_comments.h"

#include <stdlib.h>

#include "select/eval_state.h"

typedef struct pt_pending_comment {
    size_t index; /* of the game's note that it goes before */
    size_t ply;
    size_t start, end; /* of its text */
} new_note;

/* Adds the text from START to the end of the texts. */
static void add_text(pt_pending_comments *notes, const pt_game *game, pt_hit hit, size_t start)
{
    bool is_main = hit.annotation == PT_MAIN_LINE;
    size_t ply = is_main ? hit.ply : game->annotations[hit.annotation].ply;
    size_t index = is_main ? pt_first_annotation_from(game, ply) : hit.annotation + 1;
    while (index < game->annotation_count && game->annotations[index].ply == ply &&
           (game->annotations[index].kind == PT_ANNOTATION_COMMENT ||
            game->annotations[index].kind == PT_ANNOTATION_NAG))
        index++;
    if (PT_RESERVE(notes->items, notes->capacity, notes->count + 1))
        notes->items[notes->count++] = (new_note){index, ply, start, notes->texts.size};
    else
        notes->texts.failed = true;
}

void pt_pending_comments_add(pt_pending_comments *notes, const pt_game *game, pt_hit hit,
                             pt_text text)
{
    size_t start = notes->texts.size;
    pt_buffer_add_text(&notes->texts, text);
    add_text(notes, game, hit, start);
}

void pt_pending_comments_add_values(pt_pending_comments *notes, const pt_game *game,
                                    const pt_columns *columns, pt_evaluator *evaluator,
                                    size_t first, size_t last)
{
    for (size_t ply = first; ply <= PT_MIN(last, game->plies); ply++) {
        pt_evaluator_seek(evaluator, ply);
        const pt_cell *cells = pt_columns_cells(columns, evaluator);
        size_t start = notes->texts.size;
        for (size_t i = 0; i < columns->count; i++) {
            if (cells[i].kind != PT_CELL_MISSING && notes->texts.size > start)
                pt_buffer_add_string(&notes->texts, ", ");
            pt_cell_format(&notes->texts, &cells[i]);
        }
        if (notes->texts.size > start)
            add_text(notes, game, (pt_hit){.ply = ply, .annotation = PT_MAIN_LINE}, start);
    }
}

static int by_place(const void *first, const void *second)
{
    const new_note *a = first;
    const new_note *b = second;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

void pt_pending_comments_apply(pt_pending_comments *notes, pt_game *game)
{
    size_t old_count = game->annotation_count;
    size_t count = notes->count;
    pt_text texts = pt_game_copy_text(game, pt_buffer_text(&notes->texts));
    game->failed |=
        notes->texts.failed || game->arena.failed ||
        !PT_RESERVE(game->annotations, game->annotation_capacity, old_count + count + 1);
    notes->count = notes->texts.size = 0;
    if (game->failed || !count)
        return;
    qsort(notes->items, count, sizeof *notes->items, by_place);

    /* The old notes move to the end, and are merged with the new ones from there. */
    pt_annotation *old =
        memmove(game->annotations + count, game->annotations, old_count * sizeof(pt_annotation));
    game->annotation_count = 0;
    for (size_t i = 0, kept = 0; i <= count; i++) {
        while (kept < (i < count ? notes->items[i].index : old_count))
            game->annotations[game->annotation_count++] = old[kept++];
        if (i == count)
            break;
        const new_note *item = &notes->items[i];
        size_t before = game->annotation_count;
        pt_game_add_comment(game,
                            pt_text_between(texts.data + item->start, texts.data + item->end));
        if (game->annotation_count > before)
            game->annotations[before].ply = (uint16_t)item->ply;
    }
}

void pt_pending_comments_free(pt_pending_comments *notes)
{
    free(notes->items);
    pt_buffer_free(&notes->texts);
    *notes = (pt_pending_comments){0};
}
