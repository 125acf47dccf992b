#include "db/stored_format.h"

#include "db/row_moves.h"

static void split(pt_batch *batch)
{
    for (pt_cursor bytes = pt_cursor_of(pt_buffer_text(&batch->bytes)); bytes.rest.size;) {
        pt_text text = bytes.rest;
        pt_row row;
        pt_row_unpack(&bytes, &row);
        text.size -= bytes.rest.size;
        pt_record *record = pt_batch_add_record(batch, text, false);
        if (!record)
            return;
        record->id = row.numbers[PT_ROW_ID];
        record->plies = (uint32_t)row.numbers[PT_ROW_PLIES];
    }
}

static void unpack_record(const pt_reader *reader, pt_row *row)
{
    pt_cursor bytes = pt_cursor_of(reader->record->text);
    pt_row_unpack(&bytes, row);
}

static void report_damage(pt_game *game, const char *part)
{
    pt_game_report(game, PT_DAMAGED_GAME, game->text, "the %s of the game with id %ju are damaged",
                   part, (uintmax_t)game->id);
}

static void read_tags(pt_reader *reader)
{
    pt_row row;
    unpack_record(reader, &row);
    if (!pt_row_read_tags(&row, &reader->game))
        report_damage(&reader->game, "tags");
}

static void read_moves(pt_reader *reader, pt_needs needs)
{
    pt_row row;
    unpack_record(reader, &row);
    if (!pt_row_read_moves(&row, reader))
        report_damage(&reader->game, "moves");
    else if (!reader->stopped && !pt_row_read_annotations(&row, reader, needs))
        report_damage(&reader->game, "annotations");
}

const pt_format pt_stored_format = {
    .is_binary = true,
    .split = split,
    .read_tags = read_tags,
    .read_moves = read_moves,
};

void pt_loader_open(pt_loader *loader, const pt_row *row, const char *file)
{
    static const pt_read_options options = {0};
    pt_batch *batch = &loader->batch;
    batch->format = &pt_stored_format;
    batch->file = file;
    batch->records = &loader->record;
    batch->bytes.size = 0;
    pt_row_pack(&batch->bytes, row);
    loader->record = (pt_record){.text.size = batch->bytes.size, .id = row->numbers[PT_ROW_ID]};
    loader->record.plies = (uint32_t)row->numbers[PT_ROW_PLIES];
    pt_buffer_add_repeated(&batch->bytes, '\0', PT_PADDING);
    loader->record.text.data = pt_buffer_text(&batch->bytes).data;

    loader->reader.options = &options;
    pt_reader_open(&loader->reader, batch, 0, 0);
    pt_game *game = &loader->reader.game;
    game->number = game->ordinal = game->id;
    game->failed |= batch->bytes.failed;
}

bool pt_loader_need(pt_loader *loader, pt_needs needs, pt_db *db)
{
    const pt_game *game = &loader->reader.game;
    bool is_sound = pt_reader_need(&loader->reader, needs);
    if (pt_reader_failed(&loader->reader))
        return pt_db_no_memory(db);
    return is_sound ||
           pt_db_fail(db, PT_ERR_FORMAT, "%.*s", PT_TEXT_ARG(game->diagnostics[0].message));
}

void pt_loader_free(pt_loader *loader)
{
    pt_reader_free(&loader->reader);
    pt_buffer_free(&loader->batch.bytes);
}
