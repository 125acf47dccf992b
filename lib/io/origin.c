#include "io/origin.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

static pt_status produce_from_file(pt_stream *stream, char *to, size_t size, size_t *got)
{
    pt_origin *origin = (pt_origin *)stream;
    int errnum = pt_file_read(origin->fd, to, size, got);
    if (errnum)
        return pt_fail_system(&stream->error, errnum, "read", stream->name);
    origin->taken += *got;
    return *got ? PT_OK : PT_END;
}

static void close_file(pt_stream *stream)
{
    (void)close(((pt_origin *)stream)->fd);
}

static pt_status produce_from_memory(pt_stream *stream, char *to, size_t size, size_t *got)
{
    pt_origin *origin = (pt_origin *)stream;
    pt_text rest = pt_text_after(origin->memory, (size_t)origin->taken);
    if (rest.size == 0)
        return PT_END;
    *got = PT_MIN(size, rest.size);
    memcpy(to, rest.data, *got);
    origin->taken += *got;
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

static pt_status examine(pt_origin *origin, bool named, pt_error *error)
{
    struct stat info;
    if (fstat(origin->fd, &info) != 0)
        return pt_fail_system(error, errno, "read", origin->stream.name);
    if (S_ISDIR(info.st_mode))
        return pt_fail(error, PT_ERR_IO, "%s: is a directory; name the files in it",
                       origin->stream.name);
    /* Another process may have read a part of standard input. */
    if (S_ISREG(info.st_mode) && lseek(origin->fd, 0, SEEK_CUR) == 0) {
        origin->size = (uint64_t)info.st_size;
        origin->inode = info.st_ino;
        origin->is_named_file = named;
    }
    return PT_OK;
}

pt_status pt_origin_open(const char *path, const char *name, pt_origin **origin, pt_error *error)
{
    static const pt_stream_type type = {produce_from_file, close_file};
    int fd = open_to_read(path);
    if (fd < 0)
        return pt_fail_system(error, errno, "open", name);
    pt_origin *fresh = pt_stream_new(sizeof *fresh, &type, NULL, name);
    if (!fresh) {
        (void)close(fd);
        return pt_fail_memory(error);
    }
    fresh->fd = fd;
    pt_status status = examine(fresh, path != NULL, error);
    if (status == PT_OK)
        *origin = fresh;
    else
        pt_stream_free(&fresh->stream);
    return status;
}

pt_status pt_origin_open_memory(pt_text bytes, const char *name, pt_origin **origin,
                                pt_error *error)
{
    static const pt_stream_type type = {produce_from_memory, NULL};
    pt_origin *fresh = pt_stream_new(sizeof *fresh, &type, NULL, name);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->fd = -1;
    fresh->memory = bytes;
    fresh->size = bytes.size;
    *origin = fresh;
    return PT_OK;
}

pt_status pt_origin_seek(pt_origin *origin, uint64_t offset, pt_error *error)
{
    if (lseek(origin->fd, (off_t)offset, SEEK_SET) < 0)
        return pt_fail_system(error, errno, "seek", origin->stream.name);
    pt_buffer_free(&origin->stream.ahead);
    origin->stream.skipped = 0;
    origin->stream.status = PT_OK;
    origin->taken = offset;
    return PT_OK;
}

FILE *pt_origin_reopen(const pt_origin *origin)
{
    if (origin->size == 0)
        return NULL;
    if (origin->fd < 0)
        return fmemopen(pt_unconst(origin->memory.data), origin->memory.size, "r");
    int fd = fcntl(origin->fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "r");
    if (!file && fd >= 0)
        (void)close(fd);
    return file;
}
