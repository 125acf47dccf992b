#include "io/frame_writer.h"

#include <stdlib.h>

#include "base/thread_pool.h"
#include "io/zstd_frames.h"

typedef struct pt_frame_slot {
    pt_text text;
    pt_buffer frame;
    pt_status status;
    pt_error error;
} frame_slot;

/* The state of one run of the pool. */
typedef struct compression {
    pt_frame_writer *writer;
    pt_text rest;
    size_t frames_left;
    bool has_headers;
    pt_status status;
    pt_error *error;
} compression;

static bool take_frame_text(void *context, size_t index)
{
    compression *c = context;
    if (!c->frames_left)
        return false;
    c->frames_left--;
    size_t size = PT_MIN(c->rest.size, c->writer->codec->frame_size);
    c->writer->slots[index].text = (pt_text){c->rest.data, size};
    c->rest = pt_text_after(c->rest, size);
    return true;
}

static void compress_frame(void *context, size_t thread, size_t index)
{
    (void)thread;
    const compression *c = context;
    frame_slot *slot = &c->writer->slots[index];
    pt_buffer *frame = &slot->frame;
    frame->size = 0;
    pt_buffer_add_repeated(frame, '\0', c->has_headers ? PT_PZSTD_HEADER_SIZE : 0);
    slot->status = frame->failed ? pt_fail_memory(&slot->error)
                                 : c->writer->codec->compress(slot->text, frame, c->writer->name,
                                                              &slot->error);
    if (slot->status == PT_OK && c->has_headers)
        pt_pzstd_header_write(frame->data, (uint32_t)(frame->size - PT_PZSTD_HEADER_SIZE));
}

static bool emit_frame(void *context, size_t index)
{
    compression *c = context;
    const frame_slot *slot = &c->writer->slots[index];
    c->status = slot->status == PT_OK
                    ? c->writer->emit(c->writer->context, pt_buffer_text(&slot->frame), c->error)
                    : pt_fail(c->error, slot->status, "%s", slot->error.message);
    return c->status == PT_OK;
}

static pt_status write_frames(pt_frame_writer *writer, bool is_last, pt_error *error)
{
    size_t frame_size = writer->codec->frame_size;
    size_t frames = (writer->text.size + frame_size - 1) / frame_size;
    bool is_only_frame = is_last && !writer->has_frames && frames <= 1;
    if (!frames && !is_only_frame)
        return PT_OK;
    compression c = {writer, pt_buffer_text(&writer->text), PT_MAX(frames, 1),
                     writer->codec == pt_zstd_codec && !is_only_frame, .error = error};
    const pt_pool_config round = {&c,
                                  c.frames_left,
                                  c.frames_left,
                                  take_frame_text,
                                  .work = compress_frame,
                                  .finish = emit_frame};
    if (!writer->slots)
        writer->slots = calloc(writer->threads, sizeof *writer->slots);
    if (!writer->slots || pt_pool_run(&round) != PT_OK)
        return pt_fail_memory(error);
    writer->text.size = 0;
    writer->has_frames = true;
    return c.status;
}

pt_status pt_frame_writer_add(pt_frame_writer *writer, pt_text text, pt_error *error)
{
    size_t capacity = writer->threads * writer->codec->frame_size;
    while (text.size) {
        /* Full frames wait for more text, since only that shows that they are not the last. */
        pt_status status =
            writer->text.size == capacity ? write_frames(writer, false, error) : PT_OK;
        if (status != PT_OK)
            return status;
        size_t size = PT_MIN(text.size, capacity - writer->text.size);
        pt_buffer_add(&writer->text, text.data, size);
        if (writer->text.failed)
            return pt_fail_memory(error);
        text = pt_text_after(text, size);
    }
    return PT_OK;
}

pt_status pt_frame_writer_flush(pt_frame_writer *writer, pt_error *error)
{
    return write_frames(writer, false, error);
}

pt_status pt_frame_writer_finish(pt_frame_writer *writer, pt_error *error)
{
    return write_frames(writer, true, error);
}

void pt_frame_writer_abort(pt_frame_writer *writer)
{
    pt_buffer frame = {0};
    if (write_frames(writer, false, NULL) == PT_OK &&
        writer->codec->compress(PT_TEXT(""), &frame, writer->name, NULL) == PT_OK)
        (void)writer->emit(writer->context, (pt_text){frame.data, frame.size - 1}, NULL);
    pt_buffer_free(&frame);
}

void pt_frame_writer_free(pt_frame_writer *writer)
{
    for (size_t i = 0; writer->slots && i < writer->threads; i++)
        pt_buffer_free(&writer->slots[i].frame);
    free(writer->slots);
    pt_buffer_free(&writer->text);
}
