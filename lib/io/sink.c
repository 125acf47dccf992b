#include "io/sink.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/thread_pool.h"
#include "io/atomic_file.h"
#include "io/frame_writer.h"

enum {
    BUFFER_SIZE = 64 * 1024
};

struct pt_sink {
    char *path;
    pt_atomic_file file;
    pt_frame_writer compressor; /* its CODEC is NULL if the output is not compressed */
    pt_buffer pending;          /* output that is not compressed, and not yet written */
    bool durable, has_bytes, ignores_closed_pipe, is_finished;
    pt_status status;
    pt_error error;
};

static void free_sink(pt_sink *sink)
{
    pt_frame_writer_free(&sink->compressor);
    pt_atomic_file_close(&sink->file);
    pt_buffer_free(&sink->pending);
    free(sink->path);
    free(sink);
}

static pt_status write_to_file(void *context, pt_text bytes, pt_error *error)
{
    pt_sink *sink = context;
    pt_status status = pt_atomic_file_write(&sink->file, bytes, error);
    return status == PT_ERR_CLOSED && sink->ignores_closed_pipe ? PT_OK : status;
}

static pt_status open_named(pt_sink *sink, const char *path, pt_error *error)
{
    if (pt_has_suffix(pt_text_of(path), ".lz4 .zip .7z .rar .tar .tgz .tbz2 .txz .tzst .tar.gz "
                                        ".tar.bz2 .tar.xz .tar.zst"))
        return pt_fail(
            error, PT_ERR_USAGE,
            "%s: cannot write this kind of archive; end the name in .gz, .zst, .bz2 or .xz", path);
    sink->path = strdup(path);
    if (!sink->path)
        return pt_fail_memory(error);
    sink->compressor = (pt_frame_writer){pt_codec_of_name(pt_text_of(path)), sink->path, 1, sink,
                                         .emit = write_to_file};
    return pt_atomic_file_open(&sink->file, sink->path, PT_TEMP_UNNAMED_IF_POSSIBLE, error);
}

pt_status pt_sink_open(const char *path, pt_sink **sink, pt_error *error)
{
    *sink = NULL;
    pt_sink *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->file.fd = -1;
    pt_status status = path && strcmp(path, "-") != 0
                           ? open_named(fresh, path, error)
                           : pt_atomic_file_open(&fresh->file, NULL, PT_TEMP_NAMED, error);
    if (status == PT_OK)
        *sink = fresh;
    else
        free_sink(fresh);
    return status;
}

void pt_sink_set_threads(pt_sink *sink, size_t threads, uint64_t memory)
{
    const pt_codec *codec = sink->compressor.codec;
    if (!codec)
        return;
    uint64_t fitting = PT_MAX(memory / codec->compress_memory, 1);
    size_t wanted = threads ? threads : pt_cpu_count();
    sink->compressor.threads = (size_t)PT_MIN(wanted, fitting);
}

/* The functions below do nothing once the sink has failed, and this one returns that error. */
static pt_status first_error(const pt_sink *sink, pt_error *error)
{
    if (sink->status != PT_OK && error)
        *error = sink->error;
    return sink->status;
}

static void check_buffer(pt_sink *sink, const pt_buffer *buffer)
{
    if (sink->status == PT_OK && buffer->failed)
        sink->status = pt_fail_memory(&sink->error);
}

static void emit(pt_sink *sink, pt_text bytes)
{
    if (sink->status == PT_OK)
        sink->status = write_to_file(sink, bytes, &sink->error);
}

static void emit_pending(pt_sink *sink)
{
    emit(sink, pt_buffer_text(&sink->pending));
    sink->pending.size = 0;
}

pt_status pt_sink_write(pt_sink *sink, pt_text bytes, pt_error *error)
{
    sink->has_bytes |= bytes.size > 0;
    if (sink->compressor.codec) {
        if (sink->status == PT_OK)
            sink->status = pt_frame_writer_add(&sink->compressor, bytes, &sink->error);
    } else if (bytes.size >= BUFFER_SIZE / 2) {
        emit_pending(sink);
        emit(sink, bytes);
    } else {
        if (sink->pending.size + bytes.size > BUFFER_SIZE)
            emit_pending(sink);
        pt_buffer_add_text(&sink->pending, bytes);
        check_buffer(sink, &sink->pending);
    }
    return first_error(sink, error);
}

pt_status pt_sink_drain(pt_sink *sink, pt_buffer *buffer, pt_error *error)
{
    check_buffer(sink, buffer);
    pt_status status = pt_sink_write(sink, pt_buffer_text(buffer), error);
    buffer->size = 0;
    return status;
}

pt_status pt_sink_flush(pt_sink *sink, pt_error *error)
{
    /* Nobody reads a temporary file yet, and flushing a compressor would change its output. */
    if (!sink->compressor.codec)
        emit_pending(sink);
    else if (!sink->file.is_temporary && sink->status == PT_OK)
        sink->status = pt_frame_writer_flush(&sink->compressor, &sink->error);
    return first_error(sink, error);
}

bool pt_sink_is_terminal(const pt_sink *sink)
{
    return isatty(sink->file.fd) == 1;
}

bool pt_sink_is_pipe(const pt_sink *sink)
{
    struct stat info;
    return fstat(sink->file.fd, &info) == 0 && (S_ISFIFO(info.st_mode) || S_ISSOCK(info.st_mode));
}

bool pt_sink_is_file(const pt_sink *sink)
{
    return sink->file.is_temporary;
}

bool pt_sink_is_empty(const pt_sink *sink)
{
    return !sink->has_bytes;
}

void pt_sink_ignore_closed_pipe(pt_sink *sink)
{
    sink->ignores_closed_pipe = true;
}

void pt_sink_skip_compression(pt_sink *sink)
{
    sink->compressor.codec = NULL;
}

pt_status pt_sink_guard_input(pt_sink *sink, pt_error *error)
{
    return pt_atomic_file_guard_input(&sink->file, error);
}

const char *pt_sink_temporary_path(const pt_sink *sink)
{
    return sink->file.temp_path.size ? sink->file.temp_path.data : NULL;
}

void pt_sink_make_durable(pt_sink *sink)
{
    sink->durable = true;
}

pt_status pt_sink_prepare(pt_sink *sink, pt_error *error)
{
    if (sink->is_finished)
        return first_error(sink, error);
    sink->is_finished = true;
    if (!sink->compressor.codec)
        emit_pending(sink);
    else if (sink->status == PT_OK)
        sink->status = pt_frame_writer_finish(&sink->compressor, &sink->error);
    if (sink->status == PT_OK)
        sink->status = pt_atomic_file_prepare(&sink->file, sink->durable, &sink->error);
    return first_error(sink, error);
}

pt_status pt_sink_commit(pt_sink *sink, pt_error *error)
{
    if (pt_sink_prepare(sink, NULL) == PT_OK)
        sink->status = pt_atomic_file_commit(&sink->file, sink->durable, &sink->error);
    pt_status status = first_error(sink, error);
    free_sink(sink);
    return status;
}

void pt_sink_discard(pt_sink *sink)
{
    if (!sink)
        return;
    bool has_reader = !sink->file.is_temporary && !sink->is_finished && sink->has_bytes;
    if (has_reader && !sink->compressor.codec)
        emit_pending(sink);
    else if (has_reader && sink->status == PT_OK)
        pt_frame_writer_abort(&sink->compressor);
    free_sink(sink);
}
