#include "io/frame_reader.h"

#include <stdlib.h>
#include <zstd.h>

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
    pt_task task;
    pt_raw_input *file; /* if not NULL, the task reads STORED from it, at OFFSET */
    uint64_t offset;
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
    pt_task_queue *tasks;
    size_t submitted, taken; /* counts of groups */
    bool is_stopping;        /* no more groups are submitted */
    size_t ring_size;
    frame_group ring[];
};

pt_frame_reader *pt_frame_reader_new(pt_stream *input, pt_task_queue *tasks)
{
    /* One group is being read while the others are decompressed. */
    size_t ring_size = tasks->width + 1;
    pt_frame_reader *reader = calloc(1, sizeof *reader + ring_size * sizeof *reader->ring);
    if (reader)
        *reader = (pt_frame_reader){input, tasks, .ring_size = ring_size};
    return reader;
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

/* Like read_frame, but it reads only the headers. So copying the frames is not serial work. */
static bool skip_frame(frame_group *group)
{
    const pt_raw_input *file = group->file;
    uint64_t limit = PT_MIN(PT_MIN(file->size, file->end), group->offset + PT_STORE_MAX_TEXT);
    pt_frame_walk walk = {.next = group->offset + group->size, .text_bound = group->text_bound};
    if (!pt_frame_walk_file(&walk, file, limit))
        return false;
    group->size = (size_t)(walk.next - group->offset);
    group->text_bound = (size_t)PT_MIN(walk.text_bound, PT_STORE_MAX_TEXT);
    return true;
}

static bool read_skipped_frames(frame_group *group)
{
    char *to = pt_buffer_reserve(&group->stored, group->size);
    return to && pt_raw_input_read_at(group->file, group->offset, to, group->size);
}

static void decompress_group(pt_task *task)
{
    frame_group *group = (frame_group *)task;
    group->is_decompressed = false;
    if (!group->context)
        group->context = ZSTD_createDCtx();
    if (!group->context || !pt_text_store_reset(&group->store, group->text_bound) ||
        (group->file && !read_skipped_frames(group)))
        return;
    size_t size = ZSTD_decompressDCtx(group->context, group->store.bytes, group->text_bound,
                                      group->stored.data, group->size);
    if (ZSTD_isError(size))
        return;
    group->text = (pt_stored_text){.store = &group->store, .end = size};
    pt_stored_text_check(&group->text);
    group->is_decompressed = true;
}

/* Moves INPUT to SIZE bytes after the start of GROUP, which is the last one that was read. */
static void return_to(pt_stream *input, frame_group *group, size_t size)
{
    if (group->file) {
        input->status = pt_raw_input_seek(group->file, group->offset + size, &input->error);
        return;
    }
    pt_stream_unread(input, pt_text_after(pt_buffer_text(&group->stored), size));
    group->stored.size = size;
}

static void submit_frames(pt_frame_reader *reader)
{
    frame_group *group = &reader->ring[reader->submitted++ % reader->ring_size];
    group->file = pt_regular_file_of(reader->input);
    group->offset = group->file ? pt_raw_input_tell(group->file) : 0;
    group->stored.size = group->size = group->text_bound = 0;
    pt_buffer_reserve(&group->stored, FIRST_STORED_CAPACITY);
    while (!reader->is_stopping && group->size < GROUP_STORED_SIZE &&
           group->text_bound < GROUP_TEXT_BOUND)
        reader->is_stopping = !(group->file ? skip_frame(group) : read_frame(reader->input, group));
    return_to(reader->input, group, group->size);
    group->task.run = decompress_group;
    pt_task_submit(reader->tasks, &group->task);
}

bool pt_frame_reader_next(pt_frame_reader *reader, pt_stored_text *text)
{
    while (!reader->is_stopping && reader->submitted < reader->taken + reader->ring_size)
        submit_frames(reader);
    frame_group *group = &reader->ring[reader->taken % reader->ring_size];
    pt_task_wait(reader->tasks, &group->task);
    if (reader->taken < reader->submitted && group->is_decompressed) {
        reader->taken++;
        *text = group->text;
        return true;
    }
    while (reader->submitted > reader->taken) {
        group = &reader->ring[--reader->submitted % reader->ring_size];
        pt_task_cancel(reader->tasks, &group->task);
        return_to(reader->input, group, 0);
    }
    reader->is_stopping = true;
    return false;
}

void pt_frame_reader_free(pt_frame_reader *reader)
{
    for (size_t i = 0; reader && i < reader->ring_size; i++) {
        frame_group *group = &reader->ring[i];
        pt_task_cancel(reader->tasks, &group->task);
        pt_buffer_free(&group->stored);
        ZSTD_freeDCtx(group->context);
        pt_text_store_free(&group->store);
    }
    free(reader);
}
