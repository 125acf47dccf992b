#include "io/decompress.h"

#include "io/frame_reader.h"
#include "io/zstd_frames.h"

typedef struct decompressor {
    pt_stream stream;
    const pt_codec *codec; /* of the latest frame */
    pt_coder *coder;       /* NULL between frames */
    uint64_t frame_size;   /* the text of the latest frame so far */
    bool announces_frame;  /* the latest frame is a header of pzstd, so another must follow */

    pt_task_queue *tasks; /* NULL after READER has stopped, since a new try could waste as much */
    bool has_frames;      /* small ones are to be expected */
    pt_frame_reader *reader; /* or NULL while the frames are read as a stream */
    pt_stored_text text;     /* from READER */
} decompressor;

static void end_frame(decompressor *self)
{
    pt_coder_free(self->coder);
    self->coder = NULL;
    /* A skippable frame has no text, and tells nothing. */
    self->has_frames = self->frame_size && self->frame_size <= PT_STORE_MAX_TEXT;
    self->frame_size = 0;
}

static pt_status fail_early_end(decompressor *self)
{
    return pt_fail(&self->stream.error, PT_ERR_FORMAT,
                   "%s: truncated %s data: the file ends too early", self->stream.name,
                   self->codec->name);
}

static pt_status start_frame(decompressor *self)
{
    pt_stream *stream = &self->stream;
    /* Tapes and some downloads pad a file to a whole block. */
    pt_stream_skip_zeros(stream->below);
    pt_text head =
        pt_stream_peek(stream->below, PT_MAX((size_t)PT_CODEC_HEAD, PT_PZSTD_HEADER_SIZE));
    const pt_codec *codec = pt_codec_of_frame(head);
    if (codec) {
        self->codec = codec;
        self->announces_frame = pt_pzstd_frame_size(head) != 0;
        if (codec == pt_zstd_codec && self->has_frames && self->tasks)
            self->reader = pt_frame_reader_new(stream->below, self->tasks);
        return self->reader ? PT_OK
                            : pt_coder_new(codec, stream->name, &self->coder, &stream->error);
    }
    pt_status status = pt_stream_failure(stream->below, &stream->error);
    if (status != PT_OK)
        return status;
    if (self->announces_frame && head.size < PT_PZSTD_HEADER_SIZE)
        return fail_early_end(self);
    if (head.size == 0)
        return PT_END;
    return pt_fail(&stream->error, PT_ERR_FORMAT,
                   "%s: corrupt archive: other bytes follow the end of the %s data", stream->name,
                   self->codec->name);
}

static size_t read_from_frames(decompressor *self, char *to, size_t size)
{
    self->announces_frame = false; /* the reader takes a header only with its frame */
    if (self->text.at < self->text.end || pt_frame_reader_next(self->reader, &self->text))
        return pt_stored_text_read(&self->text, to, size);
    pt_frame_reader_free(self->reader);
    self->reader = NULL;
    self->tasks = NULL;
    return 0;
}

static pt_status produce_decompressed(pt_stream *stream, char *to, size_t size, size_t *got)
{
    decompressor *self = (decompressor *)stream;
    if (self->reader) {
        *got = read_from_frames(self, to, size);
        return PT_OK;
    }
    if (!self->coder)
        return start_frame(self);
    pt_text chunk = pt_stream_chunk(stream->below);
    pt_codec_step step = {.in = chunk, .room = size};
    step.out = to;
    pt_status status = self->codec->step(self->coder, &step);
    pt_stream_skip(stream->below, chunk.size - step.in.size);
    *got = size - step.room;
    self->frame_size += *got;
    if (status == PT_END)
        end_frame(self);
    if (status == PT_END || (status == PT_OK && (chunk.size || *got)))
        return PT_OK;
    if (status == PT_ERR_MEMORY)
        return pt_fail(&stream->error, status, "%s: out of memory while decompressing",
                       stream->name);
    if (status != PT_OK)
        return pt_fail(&stream->error, status, "%s: corrupt %s data: %s", stream->name,
                       self->codec->name, step.message);
    status = pt_stream_failure(stream->below, &stream->error);
    return status == PT_OK ? fail_early_end(self) : status;
}

static bool lend_decompressed(pt_stream *stream, size_t back, size_t size, pt_loan *loan)
{
    const decompressor *self = (decompressor *)stream;
    return self->reader && pt_stored_text_lend(&self->text, back, size, loan);
}

static void drop_decompressed(pt_stream *stream, size_t size)
{
    ((decompressor *)stream)->text.at += size;
}

static void release_decompressor(pt_stream *stream)
{
    decompressor *self = (decompressor *)stream;
    pt_coder_free(self->coder);
    pt_frame_reader_free(self->reader);
}

pt_stream *pt_decompress_new(pt_stream *below, pt_task_queue *tasks, bool has_frames)
{
    static const pt_stream_type type = {produce_decompressed, release_decompressor,
                                        lend_decompressed, drop_decompressed};
    decompressor *self = pt_stream_new(sizeof *self, &type, below, below->name);
    if (!self)
        return NULL;
    self->codec = pt_zstd_codec; /* for the message, if a shard's first frame has disappeared */
    self->tasks = tasks;
    self->has_frames = has_frames;
    return &self->stream;
}
