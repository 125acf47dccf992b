/* Any bytes as a printed record, and as PGN in any language: all moves that are read are legal, all
 * messages point into their game, and the main line does not depend on what else is asked for. */
#include <stdlib.h>

#include "base/hash.h"
#include "format/detect/detect.h"
#include "format/lines/position_argument.h"
#include "format/pgn/pgn.h"
#include "format/printed/printed.h"
#include "fuzz.h"
#include "rules/moves.h"

static uint64_t digest_game(const pt_game *game)
{
    pt_position pos = game->start;
    uint64_t digest = game->plies;
    for (size_t ply = 0; ply < game->plies; ply++) {
        if (!pt_is_legal(&pos, game->moves[ply]))
            abort();
        pt_play(&pos, game->moves[ply]);
        digest = pt_hash_add(digest, game->moves[ply]);
    }
    for (size_t i = 0; i < game->diagnostic_count; i++) {
        pt_text place = game->diagnostics[i].place;
        if (place.data < game->text.data ||
            place.data + place.size > game->text.data + game->text.size)
            abort();
    }
    return digest;
}

static void read_as(const pt_format *format, pt_text text)
{
    pt_reader reader = {.options = &(const pt_read_options){.keep_broken = true}};
    pt_batch batch = {.format = format};
    pt_buffer_add_text(&batch.bytes, text);
    if (!pt_batch_split(&batch))
        abort();
    for (size_t i = 0; i < batch.record_count; i++) {
        if (batch.records[i].is_stray)
            continue;
        pt_reader_open(&reader, &batch, i, 1);
        pt_reader_need(&reader, PT_NEEDS_MOVES);
        uint64_t main_line = digest_game(&reader.game);
        pt_reader_need(&reader, PT_NEEDS_TREE);
        if (digest_game(&reader.game) != main_line && !reader.game.broken)
            abort();
    }
    pt_reader_free(&reader);
    pt_batch_free(&batch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_text text = {size ? (const char *)data : "", size};
    pt_game position = {0};
    pt_position_parse(text, NULL, &position, NULL);
    pt_game_free(&position);
    read_as(&pt_format_printed, text);
    if (pt_format_detect(text) != &pt_format_printed)
        read_as(&pt_format_pgn, text);
    return 0;
}
