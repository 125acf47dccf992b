#include "curate/serialized_game.h"

#include "base/bytes.h"
#include "format/pgn/copy.h"

/* Appends the game's PGN in UTF-8, after its size. */
static void serialize_utf8(pt_job *job)
{
    pt_text original = job->game->original;
    size_t size_offset = pt_sort_key_begin(job);
    job->game->original = job->game->text;
    pt_pgn_copy_or_write(job->out, job->reader, job->walk);
    job->game->original = original;
    pt_sort_key_end(job, size_offset);
}

void pt_serialize_game(pt_job *job)
{
    if (!pt_reader_need(job->reader, PT_NEEDS_TAGS))
        return;
    bool is_line = job->reader->batch->format->is_line_list &&
                   pt_reader_need(job->reader, PT_NEEDS_TREE) && pt_game_text_suffices(job->reader);
    pt_buffer_add_varint(job->out, is_line ? job->game->original.size + 1 : 0);
    if (is_line) {
        pt_buffer_add_text(job->out, job->game->original);
        pt_buffer_add_char(job->out, '\n');
    }
    bool was_converted = job->game->original.data != job->game->text.data;
    pt_buffer_add_varint(job->out, was_converted);
    if (was_converted)
        serialize_utf8(job);
    pt_pgn_copy_or_write(job->out, job->reader, job->walk);
}

pt_serialized_game pt_deserialize_game(pt_text bytes)
{
    pt_cursor cursor = pt_cursor_of(bytes);
    pt_text line = pt_cursor_prefixed(&cursor);
    pt_text utf8 = pt_cursor_varint(&cursor) ? pt_sort_key_take(&cursor.rest) : cursor.rest;
    return (pt_serialized_game){line, cursor.rest, utf8};
}

size_t pt_sort_key_begin(pt_job *job)
{
    size_t size_offset = job->out->size;
    pt_buffer_add_le64(job->out, 0);
    return size_offset;
}

void pt_sort_key_end(pt_job *job, size_t size_offset)
{
    if (!job->out->failed)
        pt_store_le64(job->out->data + size_offset,
                      job->out->size - size_offset - sizeof(uint64_t));
}

pt_text pt_sort_key_take(pt_text *output)
{
    pt_cursor cursor = pt_cursor_of(*output);
    pt_text key = pt_cursor_bytes(&cursor, pt_cursor_le64(&cursor));
    *output = cursor.rest;
    return key;
}

pt_status pt_key_worker_end(void *context, void *state, pt_error *error)
{
    (void)context;
    (void)error;
    pt_key_worker *own = state;
    pt_evaluator_free(&own->evaluator);
    pt_buffer_free(&own->name);
    pt_buffer_free(&own->scratch);
    return PT_OK;
}
