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

static void store_again(const pt_game *game)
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
    pt_loader loader = {0};
    pt_buffer pgn = {0};
    if (read_as_pgn(&loader, &row, &pgn))
        store_again(&loader.reader.game);
    pt_loader_free(&loader);
    pt_buffer_free(&pgn);
    return 0;
}
