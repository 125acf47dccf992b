#include "io/stream.h"

#include <stdlib.h>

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
    pt_buffer *ahead = &stream->ahead;
    if (bytes.size > stream->skipped) {
        size_t kept = ahead->size - stream->skipped;
        if (!pt_buffer_reserve(ahead, bytes.size - stream->skipped)) {
            stream->status = pt_fail_memory(&stream->error);
            stream->skipped = ahead->size;
            return;
        }
        memmove(ahead->data + bytes.size, ahead->data + stream->skipped, kept);
        ahead->size = bytes.size + kept;
        stream->skipped = bytes.size;
    }
    stream->skipped -= bytes.size;
    if (bytes.size)
        memcpy(ahead->data + stream->skipped, bytes.data, bytes.size);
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

bool pt_stream_lend(pt_stream *stream, size_t back, size_t size, pt_loan *loan)
{
    return stream->type->lend && stream->status == PT_OK &&
           stream->type->lend(stream, back + buffered(stream).size, size, loan);
}

void pt_stream_drop(pt_stream *stream, size_t size)
{
    size_t peeked = PT_MIN(buffered(stream).size, size);
    pt_stream_skip(stream, peeked);
    if (size > peeked)
        stream->type->drop(stream, size - peeked);
}

bool pt_stream_is_ascii(const pt_stream *stream, size_t back)
{
    return back + buffered(stream).size <= stream->ascii_run;
}

pt_status pt_stream_failure(const pt_stream *stream, pt_error *error)
{
    if (stream->status == PT_OK || stream->status == PT_END)
        return PT_OK;
    if (error)
        *error = stream->error;
    return stream->status;
}
