/* A stored game, as a packed row. What is accepted as valid must be legal, and must survive being
 * stored again. */
#include <stdlib.h>

#include "fuzz.h"

#include "db/row_moves.h"
#include "db/stored_format.h"
#include "db/write/encode_game.h"
#include "db/write/writer.h"
#include "format/pgn/write.h"
#include "rules/zobrist.h"

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* As a search does it, with no check of legality. */
static void replay_blindly(const pt_row *row)
{
    pt_replay replay;
    if (!pt_replay_start(&replay, row))
        return;
    uint64_t placement = pt_placement_key(&replay.pos);
    for (pt_move move; (move = pt_replay_next(&replay)) != PT_NO_MOVE;) {
        placement = pt_key_from(placement, &replay.pos) ^ pt_placement_change(&replay.pos, move);
        pt_play(&replay.pos, move);
    }
}

static bool read_as_pgn(pt_loader *loader, const pt_row *row, pt_buffer *pgn)
{
    pt_loader_open(loader, row, "fuzz");
    if (!pt_reader_need(&loader->reader, PT_NEEDS_COMMENTS) ||
        !pt_reader_need(&loader->reader, PT_NEEDS_TREE))
        return false;
    const pt_game *game = &loader->reader.game;
    pt_position pos = game->start;
    for (size_t ply = 0; ply < game->plies; pt_play(&pos, game->moves[ply++]))
        require(pt_is_legal(&pos, game->moves[ply]));
    pt_walk walk = {0};
    pt_pgn_write(pgn, game, NULL, &walk);
    pt_walk_free(&walk);
    return true;
}

/* A damaged list may name a tag twice, and a column has room for only one of the values. */
static void require_same_tags(const pt_game *game, const pt_game *again)
{
    require(again->tag_count == game->tag_count);
    for (size_t i = 0; i < game->tag_count; i++)
        if (pt_game_find_tag(game, game->tags[i].name) != &game->tags[i])
            return;
    for (size_t i = 0; i < game->tag_count; i++)
        require(pt_text_equal(again->tags[i].name, game->tags[i].name) &&
                pt_text_equal(again->tags[i].value, game->tags[i].value));
}

/* An upgrade must give the bytes that the game gets when it is added, or it would not be known as a
 * duplicate. */
static void require_upgrade_to(const pt_row *row, pt_text notes)
{
    pt_buffer upgraded = {0};
    pt_row_upgrade_annotations(&upgraded, row);
    require(pt_text_equal(pt_buffer_text(&upgraded), notes));
    pt_buffer_free(&upgraded);
}

static void store_again(const pt_row *row, const pt_game *game)
{
    pt_db_encoder encoder = {0};
    pt_buffer encoded = {0};
    pt_db_encode(&encoder, game, &encoded);
    pt_encoded_game digest;
    pt_cursor bytes = pt_cursor_of(pt_buffer_text(&encoded));
    pt_encoded_game_read(&bytes, &digest);

    pt_loader loader = {0};
    pt_loader_open(&loader, &digest.row, "fuzz");
    const pt_game *again = &loader.reader.game;
    require(pt_reader_need(&loader.reader, PT_NEEDS_TREE));
    require(again->plies == game->plies && again->annotation_count == game->annotation_count);
    for (size_t i = 0; i < game->plies; i++)
        require(again->moves[i] == game->moves[i]);
    for (size_t i = 0; i < game->annotation_count; i++)
        require(pt_text_equal(again->annotations[i].text, game->annotations[i].text));
    require_same_tags(game, again);
    require_upgrade_to(row, digest.row.texts[PT_ROW_NOTES]);
    pt_loader_free(&loader);
    pt_buffer_free(&encoded);
    pt_db_encoder_free(&encoder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_row row;
    pt_cursor bytes = pt_cursor_of((pt_text){(const char *)data, size});
    pt_row_unpack(&bytes, &row);
    replay_blindly(&row);
    pt_text shared[2];
    pt_row_shared_tags(&row, shared);
    require(shared[0].size + shared[1].size <= row.texts[PT_ROW_TAGS].size);
    pt_loader loader = {0};
    pt_buffer pgn = {0};
    if (read_as_pgn(&loader, &row, &pgn))
        store_again(&row, &loader.reader.game);
    pt_loader_free(&loader);
    pt_buffer_free(&pgn);
    return 0;
}
