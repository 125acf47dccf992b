/* Any text is read without a crash, alike in one batch or many; and a game that is read is written
 * as PGN that reads back to the same PGN. */
#include "batches.h"
#include "fuzz.h"

#include "format/json.h"
#include "format/lines/epd_uci.h"
#include "format/pgn/pgn.h"
#include "format/pgn/write.h"
#include "game/edit.h"
#include "game/merge_games.h"

static const pt_read_options options = {.keep_broken = true};

static void reads_back(const pt_game *game, pt_walk *walk)
{
    static pt_reader reader = {.options = &options};
    pt_batch batch = {.format = &pt_format_pgn};
    pt_buffer again = {0};
    pt_pgn_write(&batch.bytes, game, NULL, walk);
    require(pt_batch_split(&batch) && batch.record_count == 1);
    pt_reader_open(&reader, &batch, 0, 1);
    require(pt_reader_need(&reader, PT_NEEDS_TREE) && !reader.game.broken);
    pt_pgn_write(&again, &reader.game, NULL, walk);
    require_same(&batch.bytes, &again);
    pt_buffer_free(&again);
    pt_batch_free(&batch);
}

static pt_status check_line(void *walk, pt_game *line)
{
    reads_back(line, walk);
    return PT_OK;
}

static void edit(pt_game *game, pt_walk *walk)
{
    pt_game other = {0};
    pt_merged_games *forest = pt_merged_games_new();
    require(forest && pt_merged_games_add(forest, game) == PT_OK &&
            pt_merged_games_get(forest, 0, &other) == PT_OK);
    reads_back(&other, walk);
    require(pt_game_flatten(game, &other, check_line, walk) == PT_OK);
    pt_game_strip(game, PT_STRIP_CLOCKS);
    pt_game_truncate(game, 5);
    pt_game_start_at(game, 2);
    reads_back(game, walk);
    pt_merged_games_free(forest);
    pt_game_free(&other);
}

static pt_status describe(void *context, pt_job *job)
{
    (void)context;
    pt_game_json_write(job->out, job->game, NULL, job->walk);
    pt_fen_lines_write(job->out, job->game, job->game->plies, SIZE_MAX, true);
    return PT_OK;
}

static pt_status describe_and_edit(void *context, pt_job *job)
{
    pt_game copy = {0};
    pt_game_copy(&copy, job->game);
    reads_back(&copy, job->walk);
    edit(&copy, job->walk);
    pt_game_free(&copy);
    return describe(context, job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const pt_step steps[] = {{.needs = PT_NEEDS_TREE, .game = describe_and_edit},
                             {.needs = PT_NEEDS_TREE, .game = describe}};
    require_same_in_batches((pt_text){size ? (const char *)data : "", size}, options, steps);
    return 0;
}
