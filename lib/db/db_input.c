#include "db/db_input.h"

#include "db/db.h"
#include "db/stored_format.h"

typedef struct db_input {
    pt_db *db;
    uint64_t first, next, last; /* ids */
    uint64_t file_size;
    size_t batch_size;
} db_input;

static pt_status open_database(void *state, pt_input_request *request, pt_error *error)
{
    db_input *input = state;
    input->file_size = pt_source_size(request->source);
    /* Stored games are about a quarter of the size of their text, but their output is not. */
    input->batch_size = request->batch_size / 4 + 1;

    /* Closing any descriptor of the file later would drop SQLite's POSIX locks. */
    pt_source_close(request->source);
    request->source = NULL;
    if (!request->path)
        return pt_fail(error, PT_ERR_FORMAT, "%s: is a database, which must be given by its name",
                       request->name);
    pt_status status = pt_db_open(request->path, &input->db, error);
    if (status == PT_OK)
        status = pt_db_begin(input->db, error);
    if (status != PT_OK)
        return status;
    pt_db_unlock(input->db);
    pt_shard shard = request->shard;
    input->first = input->next = pt_shard_end(input->db->last_id, shard.part - 1, shard.parts) + 1;
    input->last = pt_shard_end(input->db->last_id, shard.part, shard.parts);
    return PT_OK;
}

static pt_status next_batch(void *state, pt_batch *batch, pt_error *error)
{
    db_input *input = state;
    pt_db *db = input->db;
    batch->format = &pt_stored_format;
    batch->is_first = input->next == input->first;
    batch->may_lack_games = true;
    if (input->next <= input->last) {
        pt_error cause;
        pt_db_set_status(db, pt_db_relock(db, &cause), &cause);
        pt_row_scan_pack(&(pt_row_scan){.db = db}, &input->next, input->last, input->batch_size,
                         &batch->bytes);
        pt_db_unlock(db);
    }
    batch->is_last = input->next > input->last;
    if (batch->bytes.size && !batch->bytes.failed)
        return PT_OK;
    input->next = input->last + 1;
    return pt_db_ok(db) ? PT_END : pt_db_take_status(db, error);
}

static uint64_t progress(const void *state)
{
    const db_input *input = state;
    uint64_t ids = input->last + 1 - input->first;
    double done = ids ? (double)(input->next - input->first) / (double)ids : 1;
    return (uint64_t)(done * (double)input->file_size);
}

static void close_database(void *state)
{
    pt_db_close(((db_input *)state)->db);
}

const pt_input_driver pt_db_driver = {
    sizeof(db_input), pt_source_is_database, open_database, next_batch, progress, close_database};
