#include "format/chessbase/record_format.h"

#include "format/chessbase/annotations.h"
#include "format/chessbase/start.h"
#include "format/chessbase/tags.h"

static void split_records(pt_batch *batch)
{
    for (pt_text rest = pt_buffer_text(&batch->bytes); rest.size;) {
        const char *start = rest.data;
        pt_cb_record parts;
        pt_cb_take_record(&rest, &parts);
        pt_record *record = pt_batch_add_record(batch, pt_text_between(start, rest.data), false);
        if (!record)
            return;
        record->id = pt_load_le32(parts.parts[PT_CB_NUMBER].data);
    }
}

static void unpack_open_record(const pt_reader *reader, pt_cb_record *record)
{
    pt_text bytes = reader->record->text;
    pt_cb_take_record(&bytes, record);
}

static void read_record_tags(pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_cb_record record;
    unpack_open_record(reader, &record);
    pt_cb_read_tags(&record, game);
    pt_cb_read_start_tags(record.parts[PT_CB_MOVES], game);
    /* The driver has ended this part with a NUL. */
    if (record.parts[PT_CB_DAMAGE].size)
        pt_cb_report(game, PT_DAMAGED_GAME, record.parts[PT_CB_DAMAGE].data);
}

/* This is not called for a game with an error in its tags, so the record has its moves. */
static void read_record_moves(pt_reader *reader, pt_needs needs)
{
    pt_cb_record record;
    unpack_open_record(reader, &record);
    pt_cb_tree tree = pt_cb_read_moves(&record, reader, pt_needs_all(needs, PT_NEEDS_VARIATIONS));
    if (!reader->game.unplayable)
        pt_cb_build_game(&record, tree, reader, needs);
}

const pt_format pt_cb_format = {
    .is_binary = true,
    .split = split_records,
    .read_tags = read_record_tags,
    .read_moves = read_record_moves,
};
