#include "io/frame_reader.h"

#include <stdlib.h>
#include <zstd.h>

#include "base/thread_pool.h"
#include "io/zstd_frames.h"

/* Small frames are grouped until they have this many stored bytes, or may have this much text. */
enum {
    GROUP_STORED_SIZE = 512 << 10,
    GROUP_TEXT_BOUND = 16 << 20
};

/* The buffer of a group starts at this size, since growing it would stop the other threads. */
enum {
    FIRST_STORED_CAPACITY = 8 << 20
};

typedef struct frame_group {
    pt_buffer stored;
    size_t size; /* of the whole frames in STORED; what follows them is not a frame */
    size_t text_bound;
    ZSTD_DCtx *context;
    pt_text_store store;
    pt_stored_text text;
    bool is_decompressed;
} frame_group;

struct pt_frame_reader {
    pt_stream *input;
    size_t threads;
    frame_group *groups; /* one for each thread */
    size_t *group_in_slot;
    size_t count, taken; /* groups in this round, and how many of them have been given */
    bool is_stopping;    /* no group follows those of this round */
};

pt_frame_reader *pt_frame_reader_new(pt_stream *input, size_t threads)
{
    pt_frame_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->input = input;
    reader->groups = calloc(threads, sizeof *reader->groups);
    reader->group_in_slot = calloc(threads, sizeof *reader->group_in_slot);
    if (reader->groups && reader->group_in_slot) {
        reader->threads = threads;
        return reader;
    }
    pt_frame_reader_free(reader);
    return NULL;
}

/* Reads until STORED has at least SIZE bytes, or the input ends. */
static void read_stored_to(pt_stream *input, pt_buffer *stored, size_t size)
{
    if (stored->size >= size)
        return;
    size_t more = PT_MAX(size - stored->size, (size_t)PT_STREAM_CHUNK);
    char *room = pt_buffer_reserve(stored, more);
    if (room)
        stored->size += pt_stream_read(input, room, more);
}

/* Adds the next frame to GROUP. Returns false if there is no whole frame that is small enough. */
static bool read_frame(pt_stream *input, frame_group *group)
{
    pt_frame_walk walk = {.next = group->size, .text_bound = group->text_bound};
    for (pt_frame_step step = PT_FRAME_GOES_ON; walk.next <= PT_STORE_MAX_TEXT;) {
        size_t next = (size_t)walk.next;
        read_stored_to(input, &group->stored, next + PT_PZSTD_HEADER_SIZE);
        if (step == PT_FRAME_INVALID || group->stored.size < next)
            return false;
        if (step == PT_FRAME_ENDS) {
            group->size = next;
            group->text_bound = (size_t)PT_MIN(walk.text_bound, PT_STORE_MAX_TEXT);
            return true;
        }
        step = pt_frame_walk_step(&walk, pt_text_after(pt_buffer_text(&group->stored), next));
    }
    return false;
}

static bool read_group(void *context, size_t slot)
{
    pt_frame_reader *reader = context;
    if (reader->is_stopping || reader->count == reader->threads)
        return false;
    reader->group_in_slot[slot] = reader->count;
    frame_group *group = &reader->groups[reader->count++];
    group->stored.size = group->size = group->text_bound = 0;
    pt_buffer_reserve(&group->stored, FIRST_STORED_CAPACITY);
    while (!reader->is_stopping && group->size < GROUP_STORED_SIZE &&
           group->text_bound < GROUP_TEXT_BOUND)
        reader->is_stopping = !read_frame(reader->input, group);
    pt_stream_unread(reader->input, pt_text_after(pt_buffer_text(&group->stored), group->size));
    group->stored.size = group->size;
    return true;
}

static void decompress_group(void *context, size_t thread, size_t slot)
{
    (void)thread;
    pt_frame_reader *reader = context;
    frame_group *group = &reader->groups[reader->group_in_slot[slot]];
    group->is_decompressed = false;
    if (!group->context)
        group->context = ZSTD_createDCtx();
    if (!group->context || !pt_text_store_reset(&group->store, group->text_bound))
        return;
    size_t size = ZSTD_decompressDCtx(group->context, group->store.bytes, group->text_bound,
                                      group->stored.data, group->stored.size);
    if (ZSTD_isError(size))
        return;
    group->text = (pt_stored_text){.store = &group->store, .end = size};
    pt_stored_text_check(&group->text);
    group->is_decompressed = true;
}

bool pt_frame_reader_next(pt_frame_reader *reader, pt_stored_text *text)
{
    if (reader->taken == reader->count && !reader->is_stopping) {
        const pt_pool_config round = {reader, reader->threads, reader->threads, read_group,
                                      .work = decompress_group};
        reader->taken = reader->count = 0;
        (void)pt_pool_run(&round); /* If it fails, there is no group, and the reader stops. */
    }
    if (reader->taken < reader->count && reader->groups[reader->taken].is_decompressed) {
        *text = reader->groups[reader->taken++].text;
        return true;
    }
    while (reader->count > reader->taken)
        pt_stream_unread(reader->input, pt_buffer_text(&reader->groups[--reader->count].stored));
    reader->is_stopping = true;
    return false;
}

void pt_frame_reader_free(pt_frame_reader *reader)
{
    if (!reader)
        return;
    for (size_t i = 0; i < reader->threads; i++) {
        pt_buffer_free(&reader->groups[i].stored);
        ZSTD_freeDCtx(reader->groups[i].context);
        pt_text_store_free(&reader->groups[i].store);
    }
    free(reader->groups);
    free(reader->group_in_slot);
    free(reader);
}
