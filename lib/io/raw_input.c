#include "io/raw_input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

/* A file that was truncated just seems to end, and one that was written again goes on with other
 * text. In both cases the bytes that were read last are no longer in their place. */
static bool has_changed(const pt_raw_input *raw, bool at_end)
{
    char now[PT_RAW_INPUT_TAIL];
    size_t size = raw->tail_size;
    if (size && (pt_file_read_at(raw->fd, now, size, raw->offset - size) != 0 ||
                 memcmp(now, raw->tail, size) != 0))
        return true;
    struct stat info;
    return at_end && fstat(raw->fd, &info) == 0 && raw->offset < raw->size &&
           (uint64_t)info.st_size != raw->size;
}

static pt_status produce_from_file(pt_stream *stream, char *to, size_t size, size_t *got)
{
    pt_raw_input *raw = (pt_raw_input *)stream;
    if (raw->offset >= raw->end)
        return PT_END;
    int errnum = pt_file_read(raw->fd, to, (size_t)PT_MIN(size, raw->end - raw->offset), got);
    if (errnum)
        return pt_fail_system(&stream->error, errnum, "read", stream->name);
    if (raw->size && has_changed(raw, *got == 0)) {
        *got = 0;
        return pt_fail(&stream->error, PT_ERR_IO,
                       "%s: the file was truncated or overwritten while it was read, after byte "
                       "%ju of %ju",
                       stream->name, (uintmax_t)raw->offset, (uintmax_t)raw->size);
    }
    raw->tail_size = PT_MIN(*got, sizeof raw->tail);
    memcpy(raw->tail, to + *got - raw->tail_size, raw->tail_size);
    raw->offset += *got;
    return *got ? PT_OK : PT_END;
}

static void close_input(pt_stream *stream)
{
    (void)close(((pt_raw_input *)stream)->fd);
}

static const pt_stream_type file_stream = {.produce = produce_from_file, .release = close_input};

pt_raw_input *pt_regular_file_of(pt_stream *stream)
{
    pt_raw_input *raw = (pt_raw_input *)stream;
    return stream->type == &file_stream && raw->size ? raw : NULL;
}

static pt_status produce_from_memory(pt_stream *stream, char *to, size_t size, size_t *got)
{
    pt_raw_input *raw = (pt_raw_input *)stream;
    pt_text rest = pt_text_after(raw->memory, (size_t)raw->offset);
    if (rest.size == 0)
        return PT_END;
    *got = PT_MIN(size, rest.size);
    memcpy(to, rest.data, *got);
    raw->offset += *got;
    return PT_OK;
}

static int open_to_read(const char *path)
{
    if (!path)
        return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int fd = -1;
    do
        fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    while (fd < 0 && errno == EINTR);
    return fd;
}

static pt_status examine(pt_raw_input *raw, bool named, pt_error *error)
{
    struct stat info;
    if (fstat(raw->fd, &info) != 0)
        return pt_fail_system(error, errno, "read", raw->stream.name);
    if (S_ISDIR(info.st_mode))
        return pt_fail(error, PT_ERR_IO, "%s: is a directory; name the files in it",
                       raw->stream.name);
    /* Another process may have read a part of standard input. */
    if (S_ISREG(info.st_mode) && lseek(raw->fd, 0, SEEK_CUR) == 0) {
        raw->size = (uint64_t)info.st_size;
        raw->is_named_file = named;
    }
    return PT_OK;
}

/* Takes over FD, also on a failure. */
static pt_status open_descriptor(int fd, bool named, const char *name, pt_raw_input **raw,
                                 pt_error *error)
{
    pt_raw_input *fresh = pt_stream_new(sizeof *fresh, &file_stream, NULL, name);
    if (!fresh) {
        (void)close(fd);
        return pt_fail_memory(error);
    }
    fresh->fd = fd;
    fresh->end = UINT64_MAX;
    pt_status status = examine(fresh, named, error);
    if (status == PT_OK)
        *raw = fresh;
    else
        pt_stream_free(&fresh->stream);
    return status;
}

pt_status pt_raw_input_open(const char *path, const char *name, pt_raw_input **raw, pt_error *error)
{
    int fd = open_to_read(path);
    if (fd < 0)
        return pt_fail_system(error, errno, "open", name);
    return open_descriptor(fd, path != NULL, name, raw, error);
}

pt_status pt_raw_input_open_memory(pt_text bytes, const char *name, pt_raw_input **raw,
                                   pt_error *error)
{
    static const pt_stream_type type = {.produce = produce_from_memory};
    pt_raw_input *fresh = pt_stream_new(sizeof *fresh, &type, NULL, name);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->fd = -1;
    fresh->memory = bytes;
    fresh->size = bytes.size;
    *raw = fresh;
    return PT_OK;
}

pt_status pt_raw_input_copy(pt_stream *stream, pt_raw_input **raw, pt_error *error)
{
    int fd = -1;
    pt_status status = pt_temp_file_open(NULL, &fd, error);
    if (status != PT_OK)
        return status;
    int errnum = 0;
    for (pt_text chunk = pt_stream_chunk(stream); chunk.size && !errnum;
         chunk = pt_stream_chunk(stream)) {
        errnum = pt_file_write(fd, chunk);
        pt_stream_skip(stream, chunk.size);
    }
    if (!errnum && lseek(fd, 0, SEEK_SET) < 0)
        errnum = errno;
    status = errnum ? pt_fail_system(error, errnum, "copy it to a temporary file", stream->name)
                    : pt_stream_failure(stream, error);
    if (status == PT_OK)
        return open_descriptor(fd, false, stream->name, raw, error);
    (void)close(fd);
    return status;
}

bool pt_raw_input_read_at(const pt_raw_input *raw, uint64_t offset, char *to, size_t size)
{
    if (offset > raw->size || size > raw->size - offset)
        return false;
    if (raw->fd >= 0)
        return pt_file_read_at(raw->fd, to, size, offset) == 0;
    memcpy(to, raw->memory.data + offset, size);
    return true;
}

pt_status pt_raw_input_seek(pt_raw_input *raw, uint64_t offset, pt_error *error)
{
    if (raw->fd >= 0 && lseek(raw->fd, (off_t)offset, SEEK_SET) < 0)
        return pt_fail_system(error, errno, "seek", raw->stream.name);
    pt_stream_reset(&raw->stream);
    raw->offset = offset;
    raw->tail_size = 0;
    return PT_OK;
}
