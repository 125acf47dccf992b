#include "format/reader.h"

#include <stdlib.h>

#include "base/assert.h"
#include "base/utf8.h"
#include "game/edit.h"
#include "game/setup_tags.h"
#include "notation/fen.h"

/* Sets the game's text and its parts. */
static inline void set_text(pt_reader *reader)
{
    const pt_batch *batch = reader->batch;
    const pt_record *record = reader->record;
    pt_text text = record->text;
    PT_ASSERT(record->moves_start <= record->moves_end && record->moves_end <= text.size);
    reader->game.original = reader->game.text = text;
    if (batch->originals.count)
        reader->game.original = pt_originals_restore(
            &batch->originals, (uint64_t)(text.data - batch->bytes.data), text, &reader->original);
    reader->head = (pt_text){text.data, record->moves_start};
    reader->movetext =
        pt_text_between(text.data + record->moves_start, text.data + record->moves_end);
    reader->tail = pt_text_after(text, record->moves_end);
}

void pt_reader_point_at(pt_reader *reader, const pt_batch *batch, const pt_record *record)
{
    reader->batch = batch;
    reader->record = record;
    set_text(reader);
}

void *pt_reader_state(pt_reader *reader, size_t size, void (*free_state)(void *state))
{
    if (reader->state && reader->free_state == free_state)
        return reader->state;
    if (reader->state)
        reader->free_state(reader->state);
    reader->free_state = free_state;
    return reader->state = calloc(1, size);
}

static void report_unsure_encoding(pt_reader *reader)
{
    const pt_batch *batch = reader->batch;
    const char *at = batch->bytes.data + batch->originals.doubt_offset;
    pt_game_report(&reader->game, PT_UNSURE_ENCODING, (pt_text){at, 0}, "%s",
                   batch->originals.doubt.message);
}

static void report_stray_text(pt_game *game)
{
    pt_text excerpt = pt_excerpt(game->text);
    pt_game_report(game, PT_STRAY_TEXT, excerpt, "this text is part of no game: \"%.*s\"%s",
                   PT_TEXT_ARG(excerpt), excerpt.size < game->text.size ? "..." : "");
}

/* Sets the line and column of the game. If games share a line, the column is counted from the game
 * before, which keeps the time linear. */
static void locate(pt_reader *reader, uint64_t first_line, bool follows_last)
{
    const pt_batch *batch = reader->batch;
    const char *start = reader->record->text.data;
    size_t column = follows_last ? reader->last_column : batch->column;
    reader->game.line = first_line + pt_structural_lines_before(&batch->index, start);
    reader->last_column = 0;
    if (start > batch->bytes.data && start[-1] == batch->newline)
        return;
    const char *from = follows_last ? reader->record[-1].text.data : batch->bytes.data;
    const char *line = memrchr(from, batch->newline, (size_t)(start - from));
    pt_text before = pt_text_between(line ? line + 1 : from, start);
    pt_text_take(&before, "\xef\xbb\xbf");
    reader->game.column = reader->last_column = (line ? 0 : column) + pt_utf8_count(before);
}

/* Turns --variant and --start into tags, so that they go wherever the game goes. */
static void apply_default_setup(pt_reader *reader)
{
    const pt_read_options *options = reader->options;
    pt_game *game = &reader->game;
    if (options->variant == PT_CHESS && !options->start)
        return;
    pt_game_normalize_setup_tags(game);
    const pt_tag *named = pt_game_setup_tag(game, "Variant");
    pt_tag variant = named ? *named : (pt_tag){PT_TEXT("Variant"), PT_TEXT("")};
    if (options->start && !pt_game_setup_tag(game, "FEN"))
        pt_game_set_start(game, options->start);
    if (named)
        pt_game_set_tag(game, variant.name, variant.value);
    else if (options->variant != PT_CHESS)
        pt_game_set_tag(game, variant.name, pt_text_of(pt_variant_tag(options->variant)));
}

static void report_oversize(pt_reader *reader)
{
    pt_game *game = &reader->game;
    game->diagnostic_count = 0;
    game->unplayable = true;
    if (reader->batch->oversize)
        game->original = pt_buffer_text(&reader->batch->bytes);
    pt_game_report(game, PT_GAME_TOO_LARGE, (pt_text){game->text.data, 0},
                   "the game has more than %d MiB of text", PT_MAX_GAME_SIZE >> 20);
}

void pt_reader_open(pt_reader *reader, const pt_batch *batch, size_t index, uint64_t first_line)
{
    pt_game *game = &reader->game;
    pt_game_clear(game);
    bool follows_last = index > 0 && reader->record == &batch->records[index - 1] &&
                        reader->last_generation == batch->generation;
    reader->last_generation = batch->generation;
    reader->batch = batch;
    reader->record = &batch->records[index];
    reader->has = PT_NEEDS_TAGS;
    reader->stopped = reader->tags_broken = false;
    reader->tag_diagnostics = 0;
    reader->last = NULL;
    game->file = batch->file;
    game->id = reader->record->id;
    if (!batch->format->is_binary) {
        set_text(reader);
        locate(reader, first_line, follows_last);
        if (pt_record_has_warning(batch, reader->record))
            report_unsure_encoding(reader);
    }
    if (reader->record->is_stray) {
        if (game->text.size)
            report_stray_text(game);
        return;
    }
    batch->format->read_tags(reader);
    if (!batch->format->is_binary)
        apply_default_setup(reader);
    if (batch->oversize || game->text.size > PT_MAX_GAME_SIZE)
        report_oversize(reader);
    reader->tag_diagnostics = game->diagnostic_count;
    reader->tags_broken = game->broken;
}

pt_text pt_reader_place(const pt_reader *reader, pt_text value)
{
    pt_text text = reader->game.text;
    uintptr_t offset = (uintptr_t)value.data - (uintptr_t)text.data;
    return offset < text.size ? value : (pt_text){text.data, 0};
}

static bool read_fen(pt_reader *reader, pt_text value, pt_variant variant)
{
    pt_game *game = &reader->game;
    pt_fen fen;
    pt_error error;
    if (pt_fen_parse(value, variant, &fen, &error) != PT_OK) {
        pt_game_report(game, PT_BAD_FEN, pt_reader_place(reader, value),
                       "the position cannot be set up: %s", error.message);
        return false;
    }
    if (fen.repaired)
        pt_game_report(game, PT_FEN_CLAIM, pt_reader_place(reader, value),
                       "the position is doubtful: %s", pt_setup_error_text(fen.repaired));
    game->start = fen.pos;
    /* Other programs refuse the typographic spaces and dashes that the parser accepts. */
    if (pt_ascii_prefix(value) < value.size) {
        char text[PT_FEN_SIZE];
        pt_text plain = pt_text_between(text, pt_start_fen_format(text, &fen.pos));
        pt_game_normalize_setup_tags(game);
        pt_game_set_tag(game, PT_TEXT("FEN"), pt_game_copy_text(game, plain));
    }
    return true;
}

bool pt_reader_set_up(pt_reader *reader)
{
    pt_game *game = &reader->game;
    const pt_tag *named = pt_game_setup_tag(game, "Variant");
    const pt_tag *fen = pt_game_setup_tag(game, "FEN");
    pt_variant variant = PT_CHESS;
    bool known = !named || pt_variant_parse(named->value, &variant);
    pt_position_start(&game->start, variant);
    if (!known && pt_text_is_caseless(named->value, "chaturaji"))
        pt_game_report(game, PT_UNKNOWN_VARIANT, pt_reader_place(reader, named->value),
                       "chaturaji has four players, so only partie chaturaji reads it");
    else if (!known)
        pt_game_report(game, PT_UNKNOWN_VARIANT, pt_reader_place(reader, named->value),
                       "the variant \"%.*s\" is not known; partie plays " PT_VARIANT_LIST,
                       PT_TEXT_ARG(pt_excerpt(named->value)));
    game->unplayable = !known || (fen && !read_fen(reader, fen->value, variant));
    if (named || fen)
        pt_game_normalize_setup_tags(game);
    return !game->unplayable;
}

void pt_reader_forget_moves(pt_reader *reader)
{
    pt_game *game = &reader->game;
    game->plies = game->annotation_count = 0;
    game->diagnostic_count = reader->tag_diagnostics;
    game->broken = game->unplayable = false;
    reader->stopped = false;
    reader->last = NULL;
}

void pt_reader_last_position(const pt_reader *reader, const pt_game *game, pt_position *pos)
{
    if (reader && reader->last && game == &reader->game && game->plies == reader->last_ply)
        *pos = *reader->last;
    else
        pt_game_position(game, game->plies, pos);
}

static bool is_usable(const pt_reader *reader)
{
    return !reader->game.broken || (reader->options->keep_broken && !reader->tags_broken);
}

bool pt_reader_need(pt_reader *reader, pt_needs needs)
{
    if (pt_needs_all(reader->has, needs) || !is_usable(reader))
        return is_usable(reader);
    needs |= reader->has;
    pt_reader_forget_moves(reader);
    reader->batch->format->read_moves(reader, needs);
    reader->has = reader->stopped ? PT_NEEDS_TAGS : needs;
    return is_usable(reader);
}

bool pt_reader_need_while(pt_reader *reader, pt_position_callback *callback, void *context)
{
    reader->on_position = callback;
    reader->on_position_context = context;
    bool usable = pt_reader_need(reader, PT_NEEDS_MOVES);
    reader->on_position = NULL;
    return usable;
}

bool pt_reader_failed(const pt_reader *reader)
{
    return reader->game.failed || reader->game.arena.failed || reader->original.failed ||
           reader->scratch.failed;
}

void pt_reader_free(pt_reader *reader)
{
    pt_game_free(&reader->game);
    pt_line_stack_free(&reader->lines);
    free(reader->san_cache);
    if (reader->state)
        reader->free_state(reader->state);
    pt_buffer_free(&reader->original);
    pt_buffer_free(&reader->scratch);
    *reader = (pt_reader){.options = reader->options};
}
