#include "db/db_input.h"

#include "db/stored_format.h"

/* How many of IDS fall to the first PART of PARTS. */
static uint64_t share(uint64_t ids, uint64_t part, uint64_t parts)
{
    return ids / parts * part + PT_MIN(part, ids % parts);
}

pt_status pt_db_batches_open(pt_db_batches *batches, const char *path, uint64_t part,
                             uint64_t parts, pt_error *error)
{
    pt_db *db = NULL;
    pt_status status = pt_db_open(path, &db, error);
    if (status == PT_OK)
        status = pt_db_begin(db, error);
    if (status != PT_OK) {
        pt_db_close(db);
        return status;
    }
    pt_db_unlock(db);
    uint64_t first = share(db->last_id, part - 1, parts) + 1;
    *batches = (pt_db_batches){db, first, first, share(db->last_id, part, parts)};
    return PT_OK;
}

pt_status pt_db_batches_next(pt_db_batches *batches, pt_batch *batch, size_t size, pt_error *error)
{
    pt_db *db = batches->db;
    batch->format = &pt_stored_format;
    batch->newline = '\n';
    batch->is_first = batches->next == batches->first;
    batch->is_open_ended = false;
    batch->oversize = PT_OVERSIZE_NONE;
    batch->bytes.size = batch->column = 0;
    if (batches->next <= batches->last) {
        pt_error cause;
        pt_db_set_status(db, pt_db_relock(db, &cause), &cause);
        pt_row_scan_pack(&(pt_row_scan){.db = db}, &batches->next, batches->last, size,
                         &batch->bytes);
        pt_db_unlock(db);
    }
    batch->is_last = batches->next > batches->last;
    if (batch->bytes.size && !batch->bytes.failed)
        return PT_OK;
    batches->next = batches->last + 1;
    return pt_db_ok(db) ? PT_END : pt_db_take_status(db, error);
}

double pt_db_batches_progress(const pt_db_batches *batches)
{
    uint64_t ids = batches->last + 1 - batches->first;
    return ids ? (double)(batches->next - batches->first) / (double)ids : 1;
}

void pt_db_batches_close(pt_db_batches *batches)
{
    pt_db_close(batches->db);
    *batches = (pt_db_batches){0};
}
