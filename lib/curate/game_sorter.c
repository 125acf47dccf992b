#include "curate/game_sorter.h"

enum {
    BUNDLE_SIZE = 8 << 10
};

pt_status pt_game_sorter_start(pt_game_sorter *shelf, size_t memory, pt_error *error)
{
    return pt_sorter_new(memory, NULL, &shelf->sorter, error);
}

static pt_status put_bundle(pt_game_sorter *shelf, pt_error *error)
{
    pt_text bundle = pt_buffer_text(&shelf->bundle);
    shelf->bundle.size = 0;
    return pt_sorter_add(shelf->sorter, pt_buffer_text(&shelf->key), bundle, error);
}

pt_status pt_game_sorter_add(pt_game_sorter *shelf, pt_text key, pt_text packed, pt_error *error)
{
    pt_status status = PT_OK;
    if (shelf->bundle.size && (shelf->bundle.size + packed.size > BUNDLE_SIZE ||
                               !pt_text_equal(key, pt_buffer_text(&shelf->key))))
        status = put_bundle(shelf, error);
    shelf->key.size = 0;
    pt_buffer_add_text(&shelf->key, key);
    pt_buffer_add_prefixed(&shelf->bundle, packed);
    shelf->count++;
    shelf->needs_pgn |= pt_deserialize_game(packed).line.size == 0;
    return shelf->key.failed || shelf->bundle.failed ? pt_fail_memory(error) : status;
}

pt_status pt_game_sorter_next(pt_game_sorter *shelf, pt_text *key, pt_serialized_game *parcel,
                              pt_error *error)
{
    pt_status status = shelf->bundle.size ? put_bundle(shelf, error) : PT_OK;
    if (status == PT_OK && shelf->taken.rest.size == 0)
        status = pt_sorter_next(shelf->sorter, &shelf->taken_key, &shelf->taken.rest, error);
    if (status == PT_OK)
        *parcel = pt_deserialize_game(pt_cursor_prefixed(&shelf->taken));
    if (key)
        *key = shelf->taken_key;
    return status;
}

void pt_game_sorter_rewind(pt_game_sorter *shelf)
{
    shelf->taken = pt_cursor_of(PT_TEXT(""));
    pt_sorter_rewind(shelf->sorter);
}

void pt_game_sorter_free(pt_game_sorter *shelf)
{
    pt_sorter_free(shelf->sorter);
    pt_buffer_free(&shelf->key);
    pt_buffer_free(&shelf->bundle);
}
