#include "io/zip.h"

#include <errno.h>
#include <minizip/unzip.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"

/* From the format's specification. */
enum {
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    METHOD_BZIP2 = 12,
    EMPTY_ARCHIVE_SIZE = 22,
    FLAG_ENCRYPTED = 1,
    UNIX_TYPE_SHIFT = 28,
    UNIX_LINK = 012
};

struct pt_zip {
    const char *name;
    FILE *file;
    unzFile archive;
    uint64_t taken;
    uint64_t sought; /* the latest offset that minizip went to */
    int errnum;      /* of a failed read */
    bool started;
    bool finished;
    pt_buffer member_name;
    char entry_name[UINT16_MAX + 1];
};

typedef struct member_stream {
    pt_stream stream;
    pt_zip *zip;
    uint64_t missing; /* of the bytes that the directory promises */
} member_stream;

static voidpf file_open(voidpf zip, const void *path, int mode)
{
    (void)path;
    (void)mode;
    return ((pt_zip *)zip)->file;
}

static uLong file_read(voidpf opaque, voidpf file, void *to, uLong size)
{
    pt_zip *zip = opaque;
    size_t got = fread(to, 1, size, file);
    if (got < size && ferror(file))
        zip->errnum = errno;
    zip->taken += got;
    return got;
}

static ZPOS64_T file_tell(voidpf zip, voidpf file)
{
    (void)zip;
    return (ZPOS64_T)ftello(file);
}

static long file_seek(voidpf zip, voidpf file, ZPOS64_T offset, int from)
{
    if (from != ZLIB_FILEFUNC_SEEK_SET)
        return fseeko(file, (off_t)offset, from == ZLIB_FILEFUNC_SEEK_END ? SEEK_END : SEEK_CUR);
    ((pt_zip *)zip)->sought = offset;
    return offset > INT64_MAX ? -1 : fseeko(file, (off_t)offset, SEEK_SET);
}

static int file_keep_open(voidpf zip, voidpf file)
{
    (void)zip;
    (void)file;
    return 0;
}

/* minizip asks after each short read, and takes no error to mean that zeros were read. */
static int file_error(voidpf zip, voidpf file)
{
    (void)zip;
    return ferror(file) || feof(file);
}

static pt_status fail_corrupt(const pt_zip *zip, const char *name, const char *fault,
                              pt_error *error)
{
    if (zip->errnum)
        return pt_fail_system(error, zip->errnum, "read", name);
    return pt_fail(error, PT_ERR_FORMAT, "%s: corrupt zip archive: %s", name, fault);
}

static pt_status copy_to_scratch(pt_stream *stream, FILE **file, pt_error *error)
{
    int fd = -1;
    pt_status status = pt_scratch_open(NULL, &fd, error);
    if (status != PT_OK)
        return status;
    int errnum = 0;
    for (pt_text chunk = pt_stream_chunk(stream); chunk.size && !errnum;
         chunk = pt_stream_chunk(stream)) {
        errnum = pt_file_write(fd, chunk);
        pt_stream_skip(stream, chunk.size);
    }
    status = pt_stream_failure(stream, error);
    if (errnum)
        status = pt_fail_system(error, errnum, "copy it to a temporary file", stream->name);
    *file = status == PT_OK ? fdopen(fd, "r") : NULL;
    if (*file)
        return PT_OK;
    (void)close(fd);
    if (status != PT_OK)
        return status;
    return pt_fail_memory(error);
}

static pt_status open_directory(pt_zip *zip, pt_error *error)
{
    zlib_filefunc64_def access = {.zopen64_file = file_open,
                                  .zread_file = file_read,
                                  .ztell64_file = file_tell,
                                  .zseek64_file = file_seek,
                                  .zclose_file = file_keep_open,
                                  .zerror_file = file_error,
                                  .opaque = zip};
    zip->archive = unzOpen2_64(zip->name, &access);
    if (!zip->archive)
        return fail_corrupt(zip, zip->name, "it has no directory, so it may be truncated", error);
    if (unzGoToFirstFile(zip->archive) != UNZ_OK) {
        zip->finished = true;
        bool empty = zip->sought == 0 && fseeko(zip->file, 0, SEEK_END) == 0 &&
                     ftello(zip->file) == EMPTY_ARCHIVE_SIZE;
        return empty ? PT_OK : fail_corrupt(zip, zip->name, "bad directory", error);
    }
    /* Of archives that were joined with cat, minizip would read only the last, and say nothing. */
    if (zip->sought != unzGetOffset64(zip->archive))
        return fail_corrupt(zip, zip->name, "it has extra bytes, as when two are joined", error);
    return PT_OK;
}

pt_status pt_zip_open(FILE *file, pt_stream *stream, pt_zip **zip, pt_error *error)
{
    pt_status status = file ? PT_OK : copy_to_scratch(stream, &file, error);
    if (status != PT_OK)
        return status;
    pt_zip *fresh = calloc(1, sizeof *fresh);
    if (!fresh) {
        (void)fclose(file);
        return pt_fail_memory(error);
    }
    fresh->name = stream->name;
    fresh->file = file;
    status = open_directory(fresh, error);
    if (status == PT_OK)
        *zip = fresh;
    else
        pt_zip_close(fresh);
    return status;
}

static pt_status produce(pt_stream *stream, char *to, size_t size, size_t *got)
{
    member_stream *member = (member_stream *)stream;
    pt_zip *zip = member->zip;
    /* A call that fails does not tell what it wrote, so none is given much. */
    int count =
        unzReadCurrentFile(zip->archive, to, (unsigned)PT_MIN(size, (size_t)PT_STREAM_CHUNK));
    if (count > 0) {
        *got = (size_t)count;
        member->missing -= *got;
        return PT_OK;
    }
    if (count == Z_MEM_ERROR)
        return pt_fail_memory(&stream->error);
    if (count < 0 || member->missing)
        return fail_corrupt(zip, stream->name, "invalid data", &stream->error);
    if (unzCloseCurrentFile(zip->archive) != UNZ_OK)
        return fail_corrupt(zip, stream->name, "wrong checksum", &stream->error);
    return PT_END;
}

static pt_status next_entry(pt_zip *zip, unz_file_info64 *info, pt_error *error)
{
    if (zip->finished)
        return PT_END;
    (void)unzCloseCurrentFile(zip->archive);
    int result = zip->started ? unzGoToNextFile(zip->archive) : UNZ_OK;
    zip->started = true;
    if (result == UNZ_OK)
        result = unzGetCurrentFileInfo64(zip->archive, info, zip->entry_name,
                                         sizeof zip->entry_name, NULL, 0, NULL, 0);
    if (result == UNZ_OK)
        return PT_OK;
    zip->finished = true;
    return result == UNZ_END_OF_LIST_OF_FILE ? PT_END
                                             : fail_corrupt(zip, zip->name, "bad directory", error);
}

static bool is_clutter(const char *name, const unz_file_info64 *info)
{
    const char *slash = strrchr(name, '/');
    return (info->uncompressed_size == 0 && info->crc == 0) ||
           info->external_fa >> UNIX_TYPE_SHIFT == UNIX_LINK ||
           pt_text_starts(pt_text_of(name), "__MACOSX/") ||
           pt_text_starts(pt_text_of(slash ? slash + 1 : name), "._");
}

static const char *name_member(pt_zip *zip)
{
    pt_text entry = pt_text_of(zip->entry_name);
    zip->member_name.size = 0;
    pt_buffer_printf(&zip->member_name, "%s/", zip->name);
    if (pt_utf8_valid(entry))
        pt_buffer_add_text(&zip->member_name, entry);
    else
        pt_utf8_from_1252(&zip->member_name, entry);
    return pt_buffer_string(&zip->member_name);
}

pt_status pt_zip_next(pt_zip *zip, pt_stream **member, pt_error *error)
{
    static const pt_stream_type type = {produce, NULL};
    unz_file_info64 info = {0};
    do {
        pt_status status = next_entry(zip, &info, error);
        if (status != PT_OK)
            return status;
    } while (is_clutter(zip->entry_name, &info));

    const char *name = name_member(zip);
    if (zip->member_name.failed)
        return pt_fail_memory(error);
    if (info.flag & FLAG_ENCRYPTED)
        return pt_fail(error, PT_ERR_FORMAT, "%s: is encrypted; pipe it in with 'unzip -p FILE'",
                       name);
    /* minizip may lack bzip2. Read raw, such a member is a bzip2 file like any other. */
    uLong method = info.compression_method;
    bool raw = method == METHOD_BZIP2;
    if (method != METHOD_STORED && method != METHOD_DEFLATE && !raw)
        return pt_fail(error, PT_ERR_FORMAT,
                       "%s: is packed by zip method %lu; pipe it in with '7z x -so FILE'", name,
                       method);
    int result = unzOpenCurrentFile2(zip->archive, NULL, NULL, raw);
    if (result == UNZ_INTERNALERROR || result == Z_MEM_ERROR)
        return pt_fail_memory(error);
    if (result != UNZ_OK)
        return fail_corrupt(zip, name, "bad header", error);
    member_stream *fresh = pt_stream_new(sizeof *fresh, &type, NULL, name);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->zip = zip;
    fresh->missing = raw ? info.compressed_size : info.uncompressed_size;
    *member = &fresh->stream;
    return PT_OK;
}

uint64_t pt_zip_taken(const pt_zip *zip)
{
    return zip->taken;
}

void pt_zip_close(pt_zip *zip)
{
    if (!zip)
        return;
    if (zip->archive)
        (void)unzClose(zip->archive);
    (void)fclose(zip->file);
    pt_buffer_free(&zip->member_name);
    free(zip);
}
