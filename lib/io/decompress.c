#include "io/decompress.h"

typedef struct decompressor {
    pt_stream stream;
    const pt_codec *codec; /* of the latest frame */
    pt_coder *coder;       /* NULL between frames */
} decompressor;

static void end_frame(pt_stream *stream)
{
    decompressor *self = (decompressor *)stream;
    pt_coder_free(self->coder);
    self->coder = NULL;
}

static pt_status start_frame(decompressor *self)
{
    pt_stream *stream = &self->stream;
    /* Tapes and some downloads pad a file to a whole block. */
    pt_stream_skip_zeros(stream->below);
    pt_text head = pt_stream_peek(stream->below, PT_CODEC_HEAD);
    const pt_codec *codec = pt_codec_of_frame(head);
    if (codec) {
        self->codec = codec;
        self->coder = pt_coder_new(codec, false);
        return self->coder ? PT_OK : pt_fail_memory(&stream->error);
    }
    pt_status status = pt_stream_failure(stream->below, &stream->error);
    if (status != PT_OK)
        return status;
    if (head.size == 0)
        return PT_END;
    return pt_fail(&stream->error, PT_ERR_FORMAT,
                   "%s: corrupt archive: other bytes follow the end of the %s data", stream->name,
                   self->codec->name);
}

static pt_status produce_decompressed(pt_stream *stream, char *to, size_t size, size_t *got)
{
    decompressor *self = (decompressor *)stream;
    if (!self->coder)
        return start_frame(self);
    pt_text chunk = pt_stream_chunk(stream->below);
    pt_codec_step step = {.in = chunk, .room = size};
    step.out = to;
    pt_status status = self->codec->step(self->coder, &step);
    pt_stream_skip(stream->below, chunk.size - step.in.size);
    *got = size - step.room;
    if (status == PT_END)
        end_frame(stream);
    if (status == PT_END || (status == PT_OK && (chunk.size || *got)))
        return PT_OK;
    if (status == PT_ERR_MEMORY)
        return pt_fail(&stream->error, status, "%s: out of memory while decompressing",
                       stream->name);
    if (status != PT_OK)
        return pt_fail(&stream->error, status, "%s: corrupt %s data: %s", stream->name,
                       self->codec->name, step.message);
    status = pt_stream_failure(stream->below, &stream->error);
    if (status != PT_OK)
        return status;
    return pt_fail(&stream->error, PT_ERR_FORMAT, "%s: truncated %s data: the file ends too early",
                   stream->name, self->codec->name);
}

pt_stream *pt_decompress_new(pt_stream *below)
{
    static const pt_stream_type type = {produce_decompressed, end_frame};
    return pt_stream_new(sizeof(decompressor), &type, below, below->name);
}
