/* A Scid database, as its index, names and games with SEPARATOR between them. It is si4 if it
 * starts like that. A game that is accepted must be legal, must have the same main line however
 * much of it is read, and must survive being written as si4. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"

#include "format/scid/encode_game.h"
#include "format/scid/input.h"
#include "format/scid/record.h"
#include "rules/moves.h"

#define SEPARATOR "\n=====\n"

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void require_same_main_line(const pt_game *a, const pt_game *b)
{
    require(a->plies == b->plies && pt_position_equal(&a->start, &b->start));
    for (size_t ply = 0; ply < a->plies; ply++)
        require(a->moves[ply] == b->moves[ply]);
}

/* Returns the number of moves in the variations. */
static size_t require_legal(const pt_game *game)
{
    pt_walk walk = {0};
    size_t moves = 0;
    pt_walk_start(&walk, game);
    for (pt_annotation step; pt_walk_next(&walk, &step);) {
        moves += step.kind == PT_VARIATION_MOVE;
        require(step.kind != PT_VARIATION_MOVE || pt_is_legal(&walk.lines.line.before, step.value));
    }
    require(walk.lines.depth == 0);
    pt_walk_free(&walk);
    return moves - game->plies;
}

/* The fast path updates the castling rights and the counters in its own way. */
static void require_last_position(const pt_reader *reader)
{
    pt_position expected;
    pt_game_position(&reader->game, reader->game.plies, &expected);
    const pt_position *last = reader->last;
    require(pt_position_equal(last, &expected) && last->move_number == expected.move_number &&
            last->halfmove_clock == expected.halfmove_clock);
}

static void write_and_read(const pt_reader *reader, size_t variation_moves)
{
    pt_buffer encoded = {0};
    pt_scid_encode(&encoded, &reader->game);
    pt_cursor bytes = pt_cursor_of(pt_buffer_text(&encoded));
    pt_scid_game written = pt_scid_take_encoded(&bytes);
    if (!pt_scid_is_left_out(&written) && reader->game.tag_count < PT_MAX_TAGS / 2) {
        pt_batch batch = {.format = reader->batch->format, .header = reader->batch->header};
        pt_buffer_add(&batch.bytes, &(pt_scid_head){.entry = written.entry}, sizeof(pt_scid_head));
        pt_buffer_add_text(&batch.bytes, written.record);
        require(pt_batch_split(&batch));
        pt_reader again = {.options = reader->options};
        pt_reader_open(&again, &batch, 0, 0);
        require(pt_reader_need(&again, PT_NEEDS_TREE));
        require_same_main_line(&again.game, &reader->game);
        require(require_legal(&again.game) == variation_moves);
        pt_reader_free(&again);
        pt_batch_free(&batch);
    }
    pt_buffer_free(&encoded);
}

static void read_games(const pt_batch *batch)
{
    static const pt_read_options options = {0};
    pt_reader whole = {.options = &options};
    pt_reader main_line = {.options = &options};
    for (size_t i = 0; i < batch->record_count; i++) {
        pt_reader_open(&whole, batch, i, 0);
        pt_reader_open(&main_line, batch, i, 0);
        bool has_main_line = pt_reader_need(&main_line, PT_NEEDS_MOVES);
        if (has_main_line) {
            require_legal(&main_line.game);
            require_last_position(&main_line);
        }
        if (!pt_reader_need(&whole, PT_NEEDS_TREE))
            continue;
        require(has_main_line && pt_reader_need(&main_line, PT_NEEDS_COMMENTS));
        require_same_main_line(&whole.game, &main_line.game);
        write_and_read(&whole, require_legal(&whole.game));
    }
    pt_reader_free(&whole);
    pt_reader_free(&main_line);
}

static void read_set(pt_file_set *set)
{
    const pt_input_driver *driver = set->kind->driver;
    pt_arena arena = {0};
    pt_input_request request = {
        .set = set, .name = "fuzz", .shard = {1, 1}, .batch_size = 1000, .arena = &arena};
    void *state = calloc(1, driver->state_size);
    pt_batch batch = {.file = request.name};
    pt_error error;
    if (driver->open(state, &request, &error) == PT_OK) {
        for (; driver->next_batch(state, &batch, &error) == PT_OK; batch.bytes.size = 0) {
            require(pt_batch_split(&batch));
            read_games(&batch);
        }
    }
    driver->close(state);
    free(state);
    pt_batch_free(&batch);
    pt_arena_free(&arena);
}

/* Writes the text before the next separator to PATH, and takes both from *REST. */
static void write_part(const char *path, pt_text *rest)
{
    const char *end = pt_text_find(*rest, PT_TEXT(SEPARATOR));
    size_t size = end ? (size_t)(end - rest->data) : rest->size;
    FILE *file = fopen(path, "wb");
    require(file && fwrite(rest->data, 1, size, file) == size && fclose(file) == 0);
    *rest = pt_text_after(*rest, end ? size + strlen(SEPARATOR) : size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pt_text rest = {size ? (const char *)data : "", size};
    const pt_file_set_kind *kinds[] = {pt_text_starts(rest, "Scid") ? &pt_si4_set : &pt_si5_set,
                                       NULL};
    char folder[256];
    char paths[PT_SCID_FILES][sizeof folder + 8];
    const char *temp = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/partie-fuzz.XXXXXX", temp ? temp : "/tmp");
    require(mkdtemp(folder));
    for (size_t i = 0; i < PT_SCID_FILES; i++) {
        (void)snprintf(paths[i], sizeof paths[i], "%s/a%s", folder, kinds[0]->suffixes[i]);
        write_part(paths[i], &rest);
    }
    pt_set_finder finder = {.kinds = kinds};
    size_t used = 0;
    pt_error error;
    pt_status status =
        pt_set_finder_open(&finder, (const char *const[]){paths[0]}, 1, &used, &error);
    /* The files are open, so they can go before a failure could leave them behind. */
    for (size_t i = 0; i < PT_SCID_FILES; i++)
        unlink(paths[i]);
    rmdir(folder);
    if (status == PT_OK)
        read_set(&finder.set);
    pt_set_finder_free(&finder);
    return 0;
}
