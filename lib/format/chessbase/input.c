/* The input driver. It goes through the index, and fills batches with the records of its games. */
#include "format/chessbase/chessbase.h"

#include "format/chessbase/fetch.h"
#include "format/chessbase/record_format.h"

static pt_status open_index(pt_cb_input *in, pt_error *error)
{
    enum {
        AT_ENTRY_SIZE = 3,
        AT_NEXT_NUMBER = 6
    };
    pt_set_file *index = &in->files[PT_CB_FILE_INDEX];
    pt_text header;
    pt_status status = pt_set_file_read(index, 0, PT_CB_ENTRY_SIZE, &header, error);
    if (status == PT_ERR_FORMAT ||
        (status == PT_OK && pt_load_be16(header.data + AT_ENTRY_SIZE) != PT_CB_ENTRY_SIZE))
        return pt_fail(error, PT_ERR_FORMAT, "%s: is damaged, or is not a ChessBase database",
                       index->name);
    if (status != PT_OK)
        return status;
    uint64_t count = index->size / PT_CB_ENTRY_SIZE - 1;
    uint64_t next_number = pt_load_be32(header.data + AT_NEXT_NUMBER);
    pt_shard shard = in->request->shard;
    in->first = in->next = pt_shard_end(count, shard.part - 1, shard.parts);
    in->end = pt_shard_end(count, shard.part, shard.parts);
    if (shard.part == shard.parts && next_number > count + 1)
        in->lost_entries = next_number - count - 1;
    return PT_OK;
}

static pt_status open_chessbase(void *state, pt_input_request *request, pt_error *error)
{
    pt_cb_input *in = state;
    in->request = request;
    in->files = request->set->files;
    pt_status status = open_index(in, error);
    return status == PT_OK ? pt_cb_load_names(in, error) : status;
}

/* Adds the game of the next entry, if it is one. Damage is a part of the game's record. After any
 * other failure, the status stays set. */
static void add_next_entry(pt_cb_input *in)
{
    enum {
        IS_TEXT = 0x02,
        IS_DELETED = 0x80
    };
    pt_text entry = pt_cb_fetch_bytes(in, PT_CB_FILE_INDEX, (in->next + 1) * PT_CB_ENTRY_SIZE,
                                      PT_CB_ENTRY_SIZE);
    size_t start = in->out->size;
    if (entry.size == 0)
        return;
    if (entry.data[0] & (IS_TEXT | IS_DELETED))
        in->omissions.counts[entry.data[0] & IS_TEXT ? PT_CB_GUIDING_TEXT : PT_CB_DELETED_GAME]++;
    else
        pt_cb_fetch_game(in, entry.data);
    if (in->out->failed)
        in->status = pt_fail_memory(&in->error);
    if (in->status == PT_ERR_FORMAT)
        in->status = PT_OK;
    if (in->status != PT_OK)
        in->out->size = start;
    in->next++;
}

/* The note for the user after the last game, or NULL. */
static const char *write_note(pt_cb_input *in)
{
    pt_buffer note = {0};
    pt_buffer_printf(&note, "%s: not read: ", in->request->name);
    size_t start = note.size;
    pt_cb_list_omissions(&in->omissions, &note);
    for (pt_cb_file which = PT_CB_FILE_ANNOTATORS; which < PT_CB_FILE_MORE_FIELDS; which++)
        if (in->names[which].was_missed)
            pt_buffer_printf(&note, "%sthe names in the missing file %s",
                             note.size > start ? ", " : "", in->files[which].name);
    pt_text copy = {0};
    if (note.size > start && *pt_buffer_string(&note))
        copy = pt_arena_copy(in->request->arena, (pt_text){note.data, note.size + 1});
    if (note.failed || in->request->arena->failed)
        in->status = pt_fail_memory(&in->error);
    pt_buffer_free(&note);
    return copy.size ? copy.data : NULL;
}

static pt_status next_chessbase_batch(void *state, pt_batch *batch, pt_error *error)
{
    pt_cb_input *in = state;
    if (in->has_ended) {
        pt_status status = in->status;
        in->status = PT_END;
        return status == PT_OK || status == PT_END
                   ? PT_END
                   : pt_fail(error, status, "%s", in->error.message);
    }
    batch->format = &pt_cb_format;
    batch->is_first = in->next == in->first;
    batch->may_lack_games = true;
    in->out = &batch->bytes;
    /* A record is about half the size of its PGN. */
    while (in->next < in->end && in->status == PT_OK &&
           in->out->size <= in->request->batch_size / 2)
        add_next_entry(in);
    batch->is_last = in->has_ended = in->next == in->end || in->status != PT_OK;
    if (batch->is_last)
        batch->note = write_note(in);
    if (batch->is_last && in->status == PT_OK && in->lost_entries)
        in->status = pt_fail(&in->error, PT_ERR_FORMAT,
                             "%s: is cut short: games %ju to %ju are missing", in->request->name,
                             (uintmax_t)in->end + 1, (uintmax_t)(in->end + in->lost_entries));
    return PT_OK;
}

static uint64_t chessbase_progress(const void *state)
{
    const pt_cb_input *in = state;
    uint64_t count = in->end - in->first;
    double done = count ? (double)(in->next - in->first) / (double)count : 1;
    return (uint64_t)(done * (double)in->request->set->stored_size);
}

static void close_chessbase(void *state)
{
    pt_field_decoder_close(&((pt_cb_input *)state)->decoder);
}

static const pt_input_driver chessbase_driver = {
    .state_size = sizeof(pt_cb_input),
    .open = open_chessbase,
    .next_batch = next_chessbase_batch,
    .progress = chessbase_progress,
    .close = close_chessbase,
};

const pt_file_set_kind pt_chessbase_set = {
    .name = "ChessBase",
    .driver = &chessbase_driver,
    .suffixes = {".cbh", ".cbg", ".cba", ".cbp", ".cbt", ".cbc", ".cbs", ".cbe", ".cbl", ".cbj"},
    .required = PT_CB_FILE_ANNOTATORS,
    .unread = ".cbm .cbtt .cbb .cbgi .cit .cib .cit2 .cib2 .cko .cpo .ckn .cpn .ck1 .cp1 .ck2 "
              ".cp2 .ck3 .cp3 .cbini",
    .accessories = ".ini .ico .pgi .flags .html .bmp .wav .avi .accelerators .patterns",
};
