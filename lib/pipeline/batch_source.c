#include "pipeline/batch_source.h"

#include <stdlib.h>

#include "db/db_input.h"

struct pt_batch_source {
    const pt_inputs *inputs;
    pt_structural_fn *marker;
    size_t next_input;
    uint64_t bytes_before; /* of the inputs that are done */
    pt_source *source;
    const char *name; /* of the member that is being read, or NULL */
    pt_chunker cutter;
    pt_db_batches database; /* is open in place of SOURCE */
    uint64_t database_size;
    pt_arena names;
};

pt_batch_source *pt_batch_source_new(const pt_inputs *inputs)
{
    pt_batch_source *feed = calloc(1, sizeof *feed);
    if (feed) {
        feed->inputs = inputs;
        feed->marker = pt_structural_choose();
    }
    return feed;
}

void pt_batch_source_free(pt_batch_source *feed)
{
    if (!feed)
        return;
    pt_source_close(feed->source);
    pt_db_batches_close(&feed->database);
    pt_chunker_free(&feed->cutter);
    pt_arena_free(&feed->names);
    free(feed);
}

static size_t batch_size_of(const pt_inputs *inputs)
{
    return inputs->batch_size ? inputs->batch_size : PT_BATCH_SIZE;
}

static pt_status start_database(pt_batch_source *feed, const char *name, pt_error *error)
{
    const pt_inputs *inputs = feed->inputs;
    const char *path = inputs->paths[feed->next_input - 1];
    feed->database_size = pt_source_size(feed->source);

    /* Now, since closing a descriptor of the file later would drop SQLite's locks. */
    pt_source_close(feed->source);
    feed->source = NULL;
    if (strcmp(path, "-") == 0)
        return pt_fail(error, PT_ERR_FORMAT, "%s: is a database, which must be given by its name",
                       name);
    pt_shard shard = inputs->shard.parts > 1 ? inputs->shard : (pt_shard){1, 1};
    return pt_db_batches_open(&feed->database, path, shard.part, shard.parts, error);
}

static pt_status start_member(pt_batch_source *feed, pt_error *error)
{
    const pt_inputs *inputs = feed->inputs;
    const char *name = pt_source_name(feed->source);
    pt_text kept = pt_arena_copy(&feed->names, (pt_text){name, strlen(name) + 1});
    if (feed->names.failed)
        return pt_fail_memory(error);
    pt_status status = pt_source_is_database(feed->source)
                           ? start_database(feed, kept.data, error)
                           : pt_chunker_start(&feed->cutter, feed->source, inputs->read.format,
                                              inputs->shard, batch_size_of(inputs), error);
    feed->name = status == PT_OK ? kept.data : NULL;
    return status;
}

/* Goes to the next member of this input or of a later one. */
static pt_status advance(pt_batch_source *feed, pt_error *error)
{
    const pt_inputs *inputs = feed->inputs;
    for (;;) {
        if (feed->source) {
            pt_status status = pt_source_next_member(feed->source, error);
            if (status != PT_END)
                return status == PT_OK ? start_member(feed, error) : status;
            feed->bytes_before += pt_source_offset(feed->source);
            pt_source_close(feed->source);
            feed->source = NULL;
        }
        if (feed->next_input == inputs->count)
            return PT_END;
        pt_status status = pt_source_open(inputs->paths[feed->next_input++], inputs->encoding,
                                          &feed->source, error);
        if (status != PT_OK) {
            feed->source = NULL;
            return status;
        }
    }
}

static pt_status next_of_text(pt_batch_source *feed, pt_batch *batch, pt_delivery *delivery,
                              pt_error *error)
{
    pt_status status = pt_chunker_next(&feed->cutter, batch, error);
    *delivery = (pt_delivery){
        .shard_by_number = feed->inputs->shard.parts > 1 && !feed->cutter.has_range,
        .may_hold_none = feed->cutter.has_range || feed->cutter.failure != PT_OK ||
                         pt_source_is_incidental(feed->source),
        .bytes_done = feed->bytes_before + pt_source_offset(feed->source),
    };
    return status;
}

static pt_status next_of_database(pt_batch_source *feed, pt_batch *batch, pt_delivery *delivery,
                                  pt_error *error)
{
    /* Stored games are smaller than their text, and their output is not. */
    size_t size = batch_size_of(feed->inputs) / 4 + 1;
    pt_status status = pt_db_batches_next(&feed->database, batch, size, error);
    batch->originals.has_doubt = false;
    double done = pt_db_batches_progress(&feed->database) * (double)feed->database_size;
    *delivery =
        (pt_delivery){.may_hold_none = true, .bytes_done = feed->bytes_before + (uint64_t)done};
    if (status == PT_END) {
        feed->bytes_before += feed->database_size;
        pt_db_batches_close(&feed->database);
    }
    return status;
}

pt_status pt_batch_source_next(pt_batch_source *feed, pt_batch *batch, pt_delivery *delivery,
                               pt_error *error)
{
    batch->marker = feed->marker;
    for (;;) {
        pt_status status = feed->name ? PT_OK : advance(feed, error);
        if (status != PT_OK)
            return status;
        status = feed->database.db ? next_of_database(feed, batch, delivery, error)
                                   : next_of_text(feed, batch, delivery, error);
        batch->file = feed->name;
        if (status != PT_END)
            return status;
        feed->name = NULL;
    }
}
