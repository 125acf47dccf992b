/* Any text is read without a crash, alike in one batch or many; and a game that is read is written
 * as PGN that reads back to the same PGN. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"

#include "format/epd_uci.h"
#include "format/json.h"
#include "format/pgn/pgn.h"
#include "format/pgn/write.h"
#include "game/edit.h"
#include "game/merge_games.h"
#include "pipeline/chunker.h"
#include "pipeline/messages.h"

static const pt_read_options options = {.keep_broken = true};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void require_same(const pt_buffer *a, const pt_buffer *b)
{
    pt_text first = pt_buffer_text(a);
    pt_text second = pt_buffer_text(b);
    pt_text lines[2] = {{0}};
    if (pt_text_equal(first, second))
        return;
    while (pt_text_equal(lines[0], lines[1]) && pt_text_split(&first, '\n', &lines[0]) &&
           pt_text_split(&second, '\n', &lines[1]))
        continue;
    (void)fprintf(stderr, "< %.*s\n> %.*s\n", PT_TEXT_ARG(lines[0]), PT_TEXT_ARG(lines[1]));
    abort();
}

static void reads_back(const pt_game *game, pt_walk *walk)
{
    static pt_reader reader = {.options = &options};
    pt_batch batch = {.format = &pt_format_pgn, .marker = pt_structural_portable, .newline = '\n'};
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

static void describe_batch(pt_batch *batch, uint64_t *line, bool thoroughly, pt_buffer *out)
{
    static pt_reader reader = {.options = &options};
    pt_walk walk = {0};
    require(pt_batch_split(batch));
    for (size_t i = 0; i < batch->record_count; i++) {
        pt_reader_open(&reader, batch, i, *line);
        bool usable = !batch->records[i].is_stray && pt_reader_need(&reader, PT_NEEDS_TREE);
        pt_report_game(out, &reader.game, batch->newline,
                       &(pt_report_style){.show_warnings = true});
        if (!usable || reader.game.unplayable)
            continue;
        pt_game_json_write(out, &reader.game, NULL, &walk);
        pt_fen_lines_write(out, &reader.game, reader.game.plies, SIZE_MAX, true);
        if (thoroughly) {
            reads_back(&reader.game, &walk);
            edit(&reader.game, &walk);
        }
    }
    *line += batch->lines;
    pt_walk_free(&walk);
}

static void describe(pt_text text, size_t batch_size, bool thoroughly, pt_buffer *out)
{
    pt_source *source = NULL;
    pt_chunker cutter = {0};
    pt_batch batch = {.file = "input", .marker = pt_structural_choose()};
    pt_error error;
    uint64_t line = 1;
    pt_status status = PT_END;
    if (pt_source_open_memory("input", text, NULL, &source, &error) == PT_OK &&
        pt_source_next_member(source, &error) == PT_OK && !pt_source_is_database(source) &&
        pt_chunker_start(&cutter, source, NULL, (pt_shard){0}, batch_size, &error) == PT_OK)
        while ((status = pt_chunker_next(&cutter, &batch, &error)) == PT_OK)
            describe_batch(&batch, &line, thoroughly, out);
    /* Damaged UTF-16 ends the input at a place that depends on the size of the reads. */
    if (status != PT_END)
        out->size = 0;
    pt_batch_free(&batch);
    pt_chunker_free(&cutter);
    pt_source_close(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Unpacking and recoding have a target of their own. */
    if (size && (data[0] == 0x1f || data[0] == 0x28 || data[0] == 'P' || data[0] == 'B'))
        return 0;
    pt_buffer whole = {0};
    pt_buffer cut = {0};
    describe((pt_text){(const char *)data, size}, 1 << 20, true, &whole);
    describe((pt_text){(const char *)data, size}, 1 + size % 400, false, &cut);
    require_same(&whole, &cut);
    pt_buffer_free(&whole);
    pt_buffer_free(&cut);
    return 0;
}
