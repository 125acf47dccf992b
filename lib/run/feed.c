#include "run/feed.h"

#include <stdlib.h>

struct pt_feed {
    const pt_inputs *inputs;
    pt_marker *marker;
    size_t next_input;
    uint64_t bytes_before; /* of the inputs that are done */
    pt_source *source;
    const char *name; /* of the member that is being read, or NULL */
    pt_cutter cutter;
    pt_arena names;
};

pt_feed *pt_feed_new(const pt_inputs *inputs)
{
    pt_feed *feed = calloc(1, sizeof *feed);
    if (feed) {
        feed->inputs = inputs;
        feed->marker = pt_marker_choose();
    }
    return feed;
}

void pt_feed_free(pt_feed *feed)
{
    if (!feed)
        return;
    pt_source_close(feed->source);
    pt_cutter_free(&feed->cutter);
    pt_arena_free(&feed->names);
    free(feed);
}

static pt_status start_member(pt_feed *feed, pt_error *error)
{
    const pt_inputs *inputs = feed->inputs;
    const char *name = pt_source_name(feed->source);
    if (pt_source_is_database(feed->source))
        return pt_fail(error, PT_ERR_FORMAT, "%s: this is a database, not a file of games", name);
    pt_text kept = pt_arena_copy(&feed->names, (pt_text){name, strlen(name) + 1});
    if (feed->names.failed)
        return pt_fail_memory(error);
    size_t batch_size = inputs->batch_size ? inputs->batch_size : PT_BATCH_SIZE;
    pt_status status = pt_cutter_start(&feed->cutter, feed->source, inputs->read.format,
                                       inputs->shard, batch_size, error);
    feed->name = status == PT_OK ? kept.data : NULL;
    return status;
}

/* Goes to the next member of this input or of a later one. */
static pt_status advance(pt_feed *feed, pt_error *error)
{
    const pt_inputs *inputs = feed->inputs;
    for (;;) {
        if (feed->source) {
            pt_status status = pt_source_next_member(feed->source, error);
            if (status != PT_END)
                return status == PT_OK ? start_member(feed, error) : status;
            feed->bytes_before += pt_source_taken(feed->source);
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

pt_status pt_feed_next(pt_feed *feed, pt_batch *batch, pt_delivery *delivery, pt_error *error)
{
    batch->marker = feed->marker;
    for (;;) {
        pt_status status = feed->name ? PT_OK : advance(feed, error);
        if (status != PT_OK)
            return status;
        status = pt_cutter_next(&feed->cutter, batch, error);
        if (status == PT_END) {
            feed->name = NULL;
            continue;
        }
        bool sharded = feed->inputs->shard.parts > 1;
        batch->file = feed->name;
        *delivery = (pt_delivery){
            .shard_by_number = sharded && !feed->cutter.has_range,
            .may_hold_none = feed->cutter.has_range || feed->cutter.failure != PT_OK ||
                             pt_source_is_incidental(feed->source),
            .bytes_done = feed->bytes_before + pt_source_taken(feed->source),
        };
        return status;
    }
}
