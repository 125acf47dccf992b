#include "io/stream.h"

#include <stdlib.h>

#include "base/assert.h"

void *pt_stream_new(size_t size, const pt_stream_type *type, pt_stream *below, const char *name)
{
    pt_stream *stream = calloc(1, size);
    if (stream) {
        stream->type = type;
        stream->below = below;
        stream->name = name;
    }
    return stream;
}

void pt_stream_free(pt_stream *stream)
{
    if (!stream)
        return;
    if (stream->type->release)
        stream->type->release(stream);
    pt_buffer_free(&stream->ahead);
    free(stream);
}

static pt_text buffered(const pt_stream *stream)
{
    return pt_text_after(pt_buffer_text(&stream->ahead), stream->skipped);
}

static size_t produce(pt_stream *stream, char *to, size_t size)
{
    size_t done = 0;
    while (done < size && stream->status == PT_OK) {
        size_t got = 0;
        stream->status = stream->type->produce(stream, to + done, size - done, &got);
        done += got;
    }
    return done;
}

pt_text pt_stream_peek(pt_stream *stream, size_t size)
{
    pt_text peeked = buffered(stream);
    if (peeked.size >= size || stream->status != PT_OK)
        return peeked;
    if (peeked.size)
        memmove(stream->ahead.data, peeked.data, peeked.size);
    stream->ahead.size = peeked.size;
    stream->skipped = 0;
    char *to = pt_buffer_reserve(&stream->ahead, size - peeked.size);
    if (to)
        stream->ahead.size += produce(stream, to, size - peeked.size);
    else
        stream->status = pt_fail_memory(&stream->error);
    return buffered(stream);
}

pt_text pt_stream_chunk(pt_stream *stream)
{
    pt_text peeked = buffered(stream);
    return peeked.size ? peeked : pt_stream_peek(stream, PT_STREAM_CHUNK);
}

void pt_stream_unread(pt_stream *stream, pt_text bytes)
{
    PT_ASSERT(stream->skipped == stream->ahead.size);
    stream->ahead.size = stream->skipped = 0;
    pt_buffer_add_text(&stream->ahead, bytes);
    if (stream->ahead.failed)
        stream->status = pt_fail_memory(&stream->error);
}

void pt_stream_skip_zeros(pt_stream *stream)
{
    size_t zeros = 0;
    do {
        pt_text chunk = pt_stream_chunk(stream);
        for (zeros = 0; zeros < chunk.size && chunk.data[zeros] == '\0';)
            zeros++;
        pt_stream_skip(stream, zeros);
    } while (zeros);
}

void pt_stream_reset(pt_stream *stream)
{
    stream->ahead.size = 0;
    stream->skipped = 0;
    stream->status = PT_OK;
}

size_t pt_stream_read(pt_stream *stream, char *to, size_t size)
{
    pt_text peeked = buffered(stream);
    size_t copied = PT_MIN(peeked.size, size);
    if (copied)
        memcpy(to, peeked.data, copied);
    pt_stream_skip(stream, copied);
    return copied < size ? copied + produce(stream, to + copied, size - copied) : size;
}

pt_status pt_stream_failure(const pt_stream *stream, pt_error *error)
{
    if (stream->status == PT_OK || stream->status == PT_END)
        return PT_OK;
    if (error)
        *error = stream->error;
    return stream->status;
}
