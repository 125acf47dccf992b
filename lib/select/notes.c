#include "select/notes.h"

#include <stdlib.h>

#include "select/scope.h"

typedef struct pt_new_note {
    size_t index; /* of the game's note that it goes before */
    size_t ply;
    size_t start, end; /* of its text */
} new_note;

/* Adds the text from START to the end of the texts. */
static void add_text(pt_new_notes *notes, const pt_game *game, pt_hit hit, size_t start)
{
    bool is_main = hit.note == PT_MAIN_LINE;
    size_t ply = is_main ? hit.ply : game->notes[hit.note].ply;
    size_t index = is_main ? pt_first_note_from(game, ply) : hit.note + 1;
    while (index < game->note_count && game->notes[index].ply == ply &&
           (game->notes[index].kind == PT_NOTE_COMMENT || game->notes[index].kind == PT_NOTE_NAG))
        index++;
    if (PT_RESERVE(notes->items, notes->capacity, notes->count + 1))
        notes->items[notes->count++] = (new_note){index, ply, start, notes->texts.size};
    else
        notes->texts.failed = true;
}

void pt_new_notes_add(pt_new_notes *notes, const pt_game *game, pt_hit hit, pt_text text)
{
    size_t start = notes->texts.size;
    pt_buffer_add_text(&notes->texts, text);
    add_text(notes, game, hit, start);
}

void pt_new_notes_add_values(pt_new_notes *notes, const pt_game *game, const pt_columns *columns,
                             pt_evaluator *evaluator, size_t first, size_t last)
{
    for (size_t ply = first; ply <= PT_MIN(last, game->plies); ply++) {
        pt_evaluator_seek(evaluator, ply);
        const pt_cell *cells = pt_columns_cells(columns, evaluator);
        size_t start = notes->texts.size;
        for (size_t i = 0; i < columns->count; i++) {
            if (cells[i].kind != PT_CELL_MISSING && notes->texts.size > start)
                pt_buffer_add_string(&notes->texts, ", ");
            pt_cell_spell(&notes->texts, &cells[i]);
        }
        if (notes->texts.size > start)
            add_text(notes, game, (pt_hit){.ply = ply, .note = PT_MAIN_LINE}, start);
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

void pt_new_notes_apply(pt_new_notes *notes, pt_game *game)
{
    size_t old_count = game->note_count;
    size_t count = notes->count;
    pt_text texts = pt_game_keep(game, pt_buffer_text(&notes->texts));
    game->failed |= notes->texts.failed || game->arena.failed ||
                    !PT_RESERVE(game->notes, game->note_capacity, old_count + count + 1);
    notes->count = notes->texts.size = 0;
    if (game->failed || !count)
        return;
    qsort(notes->items, count, sizeof *notes->items, by_place);

    /* The old notes move to the end, and are merged with the new ones from there. */
    pt_note *old = memmove(game->notes + count, game->notes, old_count * sizeof(pt_note));
    game->note_count = 0;
    for (size_t i = 0, kept = 0; i <= count; i++) {
        while (kept < (i < count ? notes->items[i].index : old_count))
            game->notes[game->note_count++] = old[kept++];
        if (i == count)
            break;
        const new_note *item = &notes->items[i];
        size_t before = game->note_count;
        pt_game_add_comment(game,
                            pt_text_between(texts.data + item->start, texts.data + item->end));
        if (game->note_count > before)
            game->notes[before].ply = (uint16_t)item->ply;
    }
}

void pt_new_notes_free(pt_new_notes *notes)
{
    free(notes->items);
    pt_buffer_free(&notes->texts);
    *notes = (pt_new_notes){0};
}
