#include "io/deflate64.h"

#include <stdio.h>
#include <stdlib.h>
#include <unarr.h>

#include "io/dynamic_library.h"
#include "io/zip_format.h"

/* clang-format off */
#define UNARR_FUNCTIONS(F) \
    F(ar_close) \
    F(ar_close_archive) \
    F(ar_entry_get_name) \
    F(ar_entry_get_size) \
    F(ar_entry_uncompress) \
    F(ar_open_file) \
    F(ar_open_memory) \
    F(ar_open_zip_archive) \
    F(ar_parse_entry_at) \
    F(ar_read) \
    F(ar_seek)
/* clang-format on */

typedef struct libunarr {
    UNARR_FUNCTIONS(PT_DYNAMIC_POINTER)
} libunarr;

struct pt_deflate64 {
    libunarr lib;
    ar_stream *file;
    ar_archive *archive;
    off64_t next_record;
};

typedef struct deflate64_stream {
    pt_stream stream;
    pt_deflate64 *reader;
    uint64_t left;
} deflate64_stream;

static pt_status open_archive(pt_deflate64 *reader, const pt_raw_input *file, pt_error *error)
{
    const char *name = file->stream.name;
    const libunarr *lib = &reader->lib;
    pt_status status = pt_dynamic_load("libunarr.so.1", UNARR_FUNCTIONS(PT_DYNAMIC_NAME),
                                       &reader->lib, name, error);
    if (status != PT_OK)
        return status;
    /* libunarr takes no descriptor, and a temporary file has no other name. */
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", file->fd);
    reader->file = file->fd < 0 ? lib->ar_open_memory(file->memory.data, file->memory.size)
                                : lib->ar_open_file(path);
    if (reader->file)
        reader->archive = lib->ar_open_zip_archive(reader->file, false);
    if (!reader->archive)
        return pt_fail(error, PT_ERR_FORMAT, "%s: cannot open the archive for Deflate64 data",
                       name);
    return PT_OK;
}

pt_status pt_deflate64_open(const pt_raw_input *file, uint64_t directory, pt_deflate64 **reader,
                            pt_error *error)
{
    pt_deflate64 *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->next_record = (off64_t)directory;
    pt_status status = open_archive(fresh, file, error);
    if (status == PT_OK)
        *reader = fresh;
    else
        pt_deflate64_close(fresh);
    return status;
}

/* Goes to the next member that has Deflate64 data. libunarr could walk the directory itself, but it
 * would print a line on standard error for each folder. */
static bool next_deflate64_entry(pt_deflate64 *reader)
{
    const libunarr *lib = &reader->lib;
    char record[PT_ZIP_RECORD_SIZE];
    while (lib->ar_seek(reader->file, reader->next_record, SEEK_SET) &&
           lib->ar_read(reader->file, record, sizeof record) == sizeof record &&
           memcmp(record, PT_ZIP_RECORD_MAGIC, 4) == 0) {
        off64_t offset = reader->next_record;
        reader->next_record += pt_zip_record_size(record);
        if (pt_load_le16(record + PT_ZIP_RECORD_METHOD_AT) == PT_ZIP_DEFLATE64 &&
            pt_load_le32(record + PT_ZIP_RECORD_FILE_SIZE_AT) != 0)
            return lib->ar_parse_entry_at(reader->archive, offset);
    }
    return false;
}

static const char *next_ascii(const char *path)
{
    while ((uint8_t)*path >= 0x80 || *path == '/' || *path == '\\')
        path++;
    return path;
}

/* The two libraries decode names and separators differently, so only the rest is compared. */
static bool same_path(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = next_ascii(a);
        b = next_ascii(b);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool find_entry(pt_deflate64 *reader, const char *path, uint64_t size)
{
    const libunarr *lib = &reader->lib;
    while (next_deflate64_entry(reader)) {
        const char *found = lib->ar_entry_get_name(reader->archive);
        if (found && lib->ar_entry_get_size(reader->archive) == size && same_path(found, path))
            return true;
    }
    return false;
}

/* libunarr checks the CRC when it gives the last byte. */
static pt_status produce_inflated(pt_stream *stream, char *to, size_t size, size_t *got)
{
    deflate64_stream *self = (deflate64_stream *)stream;
    size = (size_t)PT_MIN(size, self->left);
    if (size && !self->reader->lib.ar_entry_uncompress(self->reader->archive, to, size))
        return pt_fail(&stream->error, PT_ERR_FORMAT,
                       "%s: corrupt zip data: invalid Deflate64 block or checksum", stream->name);
    *got = size;
    self->left -= size;
    return self->left ? PT_OK : PT_END;
}

pt_status pt_deflate64_member(pt_deflate64 *reader, const char *path, uint64_t size,
                              const char *name, pt_stream **member, pt_error *error)
{
    static const pt_stream_type type = {.produce = produce_inflated};
    if (size && !find_entry(reader, path, size))
        return pt_fail(error, PT_ERR_FORMAT,
                       "%s: cannot find its Deflate64 data; pipe it in with '7z x -so FILE'", name);
    deflate64_stream *fresh = pt_stream_new(sizeof *fresh, &type, NULL, name);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->reader = reader;
    fresh->left = size;
    *member = &fresh->stream;
    return PT_OK;
}

void pt_deflate64_close(pt_deflate64 *reader)
{
    if (!reader)
        return;
    if (reader->archive)
        reader->lib.ar_close_archive(reader->archive);
    if (reader->file)
        reader->lib.ar_close(reader->file);
    free(reader);
}
