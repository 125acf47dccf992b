#include "io/zip_member.h"

#include <errno.h>
#include <zlib.h>

#include "base/bytes.h"
#include "io/unpack.h"

/* From the format's specification. */
enum {
    LOCAL_HEADER_SIZE = 30,
    LOCAL_NAME_SIZE_AT = 26,
    LOCAL_EXTRA_SIZE_AT = 28,
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    METHOD_BZIP2 = 12,
    METHOD_ZSTD = 93
};

/* The lower layer: the packed bytes. */
typedef struct slice {
    pt_stream stream;
    FILE *file;
    uint64_t offset;
    uint64_t left;
    uint64_t *taken;
} slice;

typedef struct member {
    pt_stream stream;
    FILE *file;
    pt_zip_entry entry;
    const pt_coder *coder; /* NULL if it is stored */
    void *state;
    uint64_t size; /* so far */
    uLong crc;
} member;

bool pt_zip_read_at(FILE *file, uint64_t offset, char *to, size_t size)
{
    return offset <= INT64_MAX && fseeko(file, (off_t)offset, SEEK_SET) == 0 &&
           fread(to, 1, size, file) == size;
}

pt_status pt_zip_fail(FILE *file, const char *name, const char *fault, pt_error *error)
{
    if (ferror(file))
        return pt_fail_system(error, EIO, "read", name);
    return pt_fail(error, PT_ERR_FORMAT, "%s: corrupt zip archive: %s", name, fault);
}

static pt_status produce_packed(pt_stream *stream, char *to, size_t size, size_t *got)
{
    slice *self = (slice *)stream;
    if (self->left == 0)
        return PT_END;
    size = (size_t)PT_MIN(size, self->left);
    if (!pt_zip_read_at(self->file, self->offset, to, size))
        return pt_zip_fail(self->file, stream->name, "the member is truncated", &stream->error);
    *got = size;
    self->offset += size;
    self->left -= size;
    *self->taken += size;
    return PT_OK;
}

static pt_status unpack(member *self, char *to, size_t size, size_t *got)
{
    pt_stream *stream = &self->stream;
    if (!self->coder) {
        *got = pt_stream_read(stream->below, to, size);
        return *got < size ? PT_END : PT_OK;
    }
    const char *fault = NULL;
    pt_status status =
        pt_unpack_step(self->coder, self->state, stream->below, to, size, got, &fault);
    if (status == PT_ERR_MEMORY)
        return pt_fail_memory(&stream->error);
    if (status == PT_ERR_FORMAT && !fault && pt_stream_failure(stream->below, NULL) != PT_OK)
        return pt_stream_failure(stream->below, &stream->error);
    if (status == PT_ERR_FORMAT)
        return pt_zip_fail(self->file, stream->name, fault ? fault : "the member is truncated",
                           &stream->error);
    return status;
}

static pt_status produce(pt_stream *stream, char *to, size_t size, size_t *got)
{
    member *self = (member *)stream;
    pt_status status = unpack(self, to, size, got);
    self->crc = crc32_z(self->crc, (const Bytef *)to, *got);
    self->size += *got;
    if (status != PT_END)
        return status;
    status = pt_stream_failure(stream->below, &stream->error);
    if (status != PT_OK)
        return status;
    if (self->size != self->entry.size || self->crc != self->entry.crc)
        return pt_zip_fail(self->file, stream->name, "wrong checksum or size", &stream->error);
    return PT_END;
}

static void release(pt_stream *stream)
{
    member *self = (member *)stream;
    if (self->state)
        self->coder->stop(self->state);
}

static const pt_coder *coder_of(unsigned method)
{
    switch (method) {
    case METHOD_DEFLATE:
        return &pt_deflate_unpacker;
    case METHOD_BZIP2:
        return &pt_codec_of_name(PT_TEXT(".bz2"))->unpack;
    case METHOD_ZSTD:
        return &pt_codec_of_name(PT_TEXT(".zst"))->unpack;
    default:
        return NULL;
    }
}

pt_status pt_zip_member_open(FILE *file, const pt_zip_entry *entry, const char *name,
                             uint64_t *taken, pt_stream **stream, pt_error *error)
{
    static const pt_stream_type slice_type = {produce_packed, NULL};
    static const pt_stream_type member_type = {produce, release};
    const pt_coder *coder = coder_of(entry->method);
    if (!coder && entry->method != METHOD_STORED)
        return pt_fail(error, PT_ERR_FORMAT,
                       "%s: is packed by zip method %u; pipe it in with '7z x -so FILE'", name,
                       entry->method);
    char header[LOCAL_HEADER_SIZE];
    if (!pt_zip_read_at(file, entry->offset, header, sizeof header) ||
        memcmp(header, "PK\x03\x04", 4) != 0)
        return pt_zip_fail(file, name, "bad header", error);

    slice *lower = pt_stream_new(sizeof *lower, &slice_type, NULL, name);
    if (!lower)
        return pt_fail_memory(error);
    lower->file = file;
    lower->offset = entry->offset + sizeof header + pt_load_le16(header + LOCAL_NAME_SIZE_AT) +
                    pt_load_le16(header + LOCAL_EXTRA_SIZE_AT);
    lower->left = entry->packed_size;
    lower->taken = taken;

    member *upper = pt_stream_new(sizeof *upper, &member_type, &lower->stream, name);
    if (!upper || (coder && !(upper->state = coder->start()))) {
        pt_stream_free((pt_stream *)upper);
        pt_stream_free(&lower->stream);
        return pt_fail_memory(error);
    }
    upper->file = file;
    upper->entry = *entry;
    upper->coder = coder;
    *stream = &upper->stream;
    return PT_OK;
}
