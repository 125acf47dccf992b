/* The fast path of the PGN parser changes nothing: with it and without it, any text gives the same
 * moves, annotations and messages, whichever parts of the game are asked for. */
#include <stdlib.h>

#include "format/pgn/pgn.h"
#include "fuzz.h"

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void require_same_game(const pt_game *a, const pt_game *b)
{
    require(a->broken == b->broken && a->result == b->result && a->plies == b->plies);
    require(a->annotation_count == b->annotation_count);
    require(a->diagnostic_count == b->diagnostic_count);
    for (size_t ply = 0; ply < a->plies; ply++)
        require(a->moves[ply] == b->moves[ply]);
    for (size_t i = 0; i < a->annotation_count; i++) {
        const pt_annotation *x = &a->annotations[i];
        const pt_annotation *y = &b->annotations[i];
        require(x->kind == y->kind && x->ply == y->ply && x->value == y->value &&
                pt_text_equal(x->text, y->text));
    }
    for (size_t i = 0; i < a->diagnostic_count; i++) {
        const pt_diagnostic *x = &a->diagnostics[i];
        const pt_diagnostic *y = &b->diagnostics[i];
        require(x->code == y->code && pt_text_equal(x->message, y->message) &&
                x->place.data - a->text.data == y->place.data - b->text.data);
    }
}

static void compare(const pt_batch *batch, size_t index, pt_needs needs)
{
    /* The readers last for the whole run, so that the SAN cache also fills up and is emptied. */
    static const pt_read_options with = {.keep_broken = true};
    static const pt_read_options without = {.keep_broken = true, .no_fast_path = true};
    static pt_reader fast = {.options = &with};
    static pt_reader general = {.options = &without};
    pt_reader_open(&fast, batch, index, 1);
    pt_reader_open(&general, batch, index, 1);
    require(pt_reader_need(&fast, needs) == pt_reader_need(&general, needs));
    require_same_game(&fast.game, &general.game);

    /* Only the fast path builds the cache, so this shows that the switch works. */
    require(!general.san_cache);
    require(fast.san_cache || !fast.game.plies || !pt_has_standard_moves(fast.game.start.variant));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum {
        PADDING = 300 /* the fast path does not build its cache for a smaller batch */
    };
    static const pt_needs needs[] = {PT_NEEDS_MOVES, PT_NEEDS_COMMENTS, PT_NEEDS_VARIATIONS,
                                     PT_NEEDS_TREE};
    pt_batch batch = {.format = &pt_format_pgn, .is_last = true};
    for (size_t i = 0; i < PADDING; i++)
        pt_buffer_add_char(&batch.bytes, '\n');
    pt_buffer_add(&batch.bytes, data, size);
    require(pt_batch_split(&batch));
    for (size_t i = 0; i < batch.record_count; i++)
        for (size_t k = 0; k < PT_COUNT(needs) && !batch.records[i].is_stray; k++)
            compare(&batch, i, needs[k]);
    pt_batch_free(&batch);
    return 0;
}
