/* JSON and the move lists of servers are read without a crash, alike in one batch or many. A game
 * that is read comes back unchanged from the JSON that partie writes for it. */
#include "batches.h"
#include "fuzz.h"

#include "base/utf8.h"
#include "format/json.h"
#include "format/json/json_input.h"
#include "format/pgn/write.h"
#include "format/printed/server_moves.h"

static const pt_read_options options = {.keep_broken = true};

static pt_status describe(void *context, pt_job *job)
{
    (void)context;
    pt_pgn_write(job->out, job->game, NULL, job->walk);
    return PT_OK;
}

/* JSON gives the comments of such a variation to the move before it, which can change the members
 * "clock" and "eval" of that move. */
static bool has_moveless_variation(const pt_game *game)
{
    bool is_empty = false;
    for (size_t i = 0; i < game->annotation_count; i++) {
        pt_annotation_kind kind = game->annotations[i].kind;
        if (kind == PT_VARIATION_END && is_empty)
            return true;
        is_empty = kind == PT_VARIATION_START || (is_empty && kind != PT_VARIATION_MOVE);
    }
    return false;
}

static pt_status describe_and_read_back(void *context, pt_job *job)
{
    pt_reader reader = {.options = &options};
    pt_batch batch = {.format = &pt_format_json};
    pt_buffer again = {0};
    pt_game_json_write(&batch.bytes, job->game, NULL, job->walk);
    require(pt_batch_split(&batch) && batch.record_count == 1);
    pt_reader_open(&reader, &batch, 0, 1);
    require(pt_reader_need(&reader, PT_NEEDS_TREE) && !reader.game.broken);
    require(reader.game.plies == job->game->plies && reader.game.result == job->game->result &&
            reader.game.annotation_count == job->game->annotation_count);
    pt_game_json_write(&again, &reader.game, NULL, job->walk);
    if (!has_moveless_variation(job->game))
        require_same(&batch.bytes, &again);
    pt_buffer_free(&again);
    pt_reader_free(&reader);
    pt_batch_free(&batch);
    return describe(context, job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const pt_step steps[] = {{.needs = PT_NEEDS_TREE, .game = describe_and_read_back},
                             {.needs = PT_NEEDS_TREE, .game = describe}};
    pt_text text = {size ? (const char *)data : "", size};
    /* Other encodings are for the fuzzers of the source and of the reader. */
    if (!pt_utf8_valid(text))
        return 0;
    pt_read_options forced = options;
    forced.format =
        pt_format_server_moves.recognize(text) ? &pt_format_server_moves : &pt_format_json;
    (void)pt_format_json.recognize(text);
    require_same_in_batches(text, forced, steps);
    return 0;
}
