#include "io/frame_range.h"

#include "io/decompress.h"

typedef struct frame_range {
    pt_stream stream;
    pt_raw_input *file;
    pt_text_place start, end; /* each SKIP counts down */
    pt_task_queue *tasks;
    pt_stream *frames; /* the decompressor, or NULL before the first read */
    bool in_tail;      /* the range's own frames have been read, and END.SKIP bytes are left */
} frame_range;

/* Starts to decompress the stored bytes from START to END. */
static pt_status open_frames(frame_range *self, uint64_t start, uint64_t end, pt_task_queue *tasks)
{
    pt_stream_free(self->frames);
    self->frames = pt_decompress_new(&self->file->stream, tasks, true);
    if (!self->frames)
        return pt_fail_memory(&self->stream.error);
    self->file->end = end;
    return pt_raw_input_seek(self->file, start, &self->stream.error);
}

static pt_status produce_range(pt_stream *stream, char *to, size_t size, size_t *got)
{
    frame_range *self = (frame_range *)stream;
    if (!self->frames)
        return self->start.offset < self->end.offset
                   ? open_frames(self, self->start.offset, self->end.offset, self->tasks)
                   : PT_END;
    if (self->start.skip)
        size = (size_t)PT_MIN(size, self->start.skip);
    if (self->in_tail)
        size = (size_t)PT_MIN(size, self->end.skip);
    size_t count = pt_stream_read(self->frames, to, size);
    if (self->start.skip)
        self->start.skip -= count;
    else
        *got = count;
    if (self->in_tail)
        self->end.skip -= count;
    if (size && count == size)
        return PT_OK;

    pt_status status = size ? pt_stream_failure(self->frames, &stream->error) : PT_OK;
    if (status != PT_OK || self->in_tail || !self->end.skip)
        return status == PT_OK ? PT_END : status;
    self->in_tail = true;
    return open_frames(self, self->end.offset, self->file->size, NULL);
}

static bool lend_from_range(pt_stream *stream, size_t back, size_t size, pt_loan *loan)
{
    frame_range *self = (frame_range *)stream;
    return self->frames && !self->start.skip && !self->in_tail &&
           pt_stream_lend(self->frames, back, size, loan);
}

static void drop_from_range(pt_stream *stream, size_t size)
{
    pt_stream_drop(((frame_range *)stream)->frames, size);
}

static void release_range(pt_stream *stream)
{
    pt_stream_free(((frame_range *)stream)->frames);
}

pt_stream *pt_frame_range_new(pt_raw_input *file, pt_text_place start, pt_text_place end,
                              pt_task_queue *tasks)
{
    static const pt_stream_type type = {produce_range, release_range, lend_from_range,
                                        drop_from_range};
    frame_range *self = pt_stream_new(sizeof *self, &type, &file->stream, file->stream.name);
    if (!self)
        return NULL;
    self->file = file;
    self->start = start;
    self->end = end;
    self->tasks = tasks;
    return &self->stream;
}
