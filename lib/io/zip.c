#include "io/zip.h"

#include <errno.h>
#include <minizip/unzip.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/file.h"
#include "base/utf8.h"
#include "io/zip_member.h"

/* From the format's specification. A record is an entry of the directory at the archive's end. */
enum {
    EMPTY_ARCHIVE_SIZE = 22,
    RECORD_SIZE = 46,
    RECORD_PACKED_SIZE_AT = 20,
    RECORD_SIZE_AT = 24,
    RECORD_OFFSET_AT = 42,
    EXTRA_ZIP64 = 1,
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
    uint64_t next_record;
    bool finished;
    pt_buffer member_name;
    char entry_name[UINT16_MAX + 1];
    char entry_extra[UINT16_MAX];
};

static voidpf file_open(voidpf zip, const void *path, int mode)
{
    (void)path;
    (void)mode;
    return ((pt_zip *)zip)->file;
}

static uLong file_read(voidpf zip, voidpf file, void *to, uLong size)
{
    (void)zip;
    return fread(to, 1, size, file);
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

static pt_status fail_directory(pt_zip *zip, const char *fault, pt_error *error)
{
    zip->finished = true;
    return pt_zip_fail(zip->file, zip->name, fault, error);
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

/* minizip takes an archive with no members for a corrupt one. */
static bool is_empty_archive(FILE *file)
{
    char bytes[EMPTY_ARCHIVE_SIZE + 1];
    return !pt_zip_read_at(file, 0, bytes, sizeof bytes) &&
           pt_zip_read_at(file, 0, bytes, EMPTY_ARCHIVE_SIZE) &&
           memcmp(bytes, "PK\x05\x06", 4) == 0;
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
        return fail_directory(zip, "it has no directory, so it may be truncated", error);
    if (unzGoToFirstFile(zip->archive) != UNZ_OK)
        return fail_directory(zip, "bad directory", error);
    /* Of archives that were joined with cat, minizip would read only the last, and say nothing. */
    zip->next_record = unzGetOffset64(zip->archive);
    if (zip->sought != zip->next_record)
        return fail_directory(zip, "it has extra bytes, as when two are joined", error);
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
    fresh->finished = is_empty_archive(file);
    if (!fresh->finished)
        status = open_directory(fresh, error);
    if (status == PT_OK)
        *zip = fresh;
    else
        pt_zip_close(fresh);
    return status;
}

static pt_cursor find_zip64_field(pt_text extra)
{
    for (pt_cursor fields = pt_cursor_of(extra); fields.rest.size;) {
        unsigned id = pt_cursor_le16(&fields);
        pt_text field = pt_cursor_bytes(&fields, pt_cursor_le16(&fields));
        if (id == EXTRA_ZIP64)
            return pt_cursor_of(field);
    }
    return pt_cursor_of(PT_TEXT(""));
}

/* A number too large for its place in the record is the next one in the zip64 field. */
static uint64_t take_number(const char *place, pt_cursor *zip64)
{
    uint32_t number = pt_load_le32(place);
    return number == UINT32_MAX ? pt_cursor_le64(zip64) : number;
}

/* It goes by the records themselves, for their count overflows in archives without zip64. */
static pt_status next_entry(pt_zip *zip, unz_file_info64 *info, pt_zip_entry *entry,
                            pt_error *error)
{
    char record[RECORD_SIZE] = {0};
    if (zip->finished)
        return PT_END;
    if (pt_zip_read_at(zip->file, zip->next_record, record, 4) &&
        (memcmp(record, "PK\x05\x06", 4) == 0 || memcmp(record, "PK\x06\x06", 4) == 0))
        return PT_END;
    if (!pt_zip_read_at(zip->file, zip->next_record, record, sizeof record) ||
        unzSetOffset64(zip->archive, zip->next_record) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip->archive, info, zip->entry_name, sizeof zip->entry_name,
                                zip->entry_extra, sizeof zip->entry_extra, NULL, 0) != UNZ_OK)
        return fail_directory(zip, "bad directory", error);
    zip->next_record +=
        sizeof record + info->size_filename + info->size_file_extra + info->size_file_comment;

    pt_cursor zip64 = find_zip64_field((pt_text){zip->entry_extra, info->size_file_extra});
    entry->size = take_number(record + RECORD_SIZE_AT, &zip64);
    entry->packed_size = take_number(record + RECORD_PACKED_SIZE_AT, &zip64);
    entry->offset = take_number(record + RECORD_OFFSET_AT, &zip64);
    entry->crc = (uint32_t)info->crc;
    entry->method = (unsigned)info->compression_method;
    return zip64.failed ? fail_directory(zip, "bad zip64 sizes", error) : PT_OK;
}

static bool is_clutter(const char *name, const unz_file_info64 *info)
{
    const char *slash = strrchr(name, '/');
    return (slash && !slash[1] && info->crc == 0) ||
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
    unz_file_info64 info = {0};
    pt_zip_entry entry = {0};
    do {
        pt_status status = next_entry(zip, &info, &entry, error);
        if (status != PT_OK)
            return status;
    } while (is_clutter(zip->entry_name, &info));

    const char *name = name_member(zip);
    if (zip->member_name.failed)
        return pt_fail_memory(error);
    if (info.flag & FLAG_ENCRYPTED)
        return pt_fail(error, PT_ERR_FORMAT, "%s: is encrypted; pipe it in with 'unzip -p FILE'",
                       name);
    return pt_zip_member_open(zip->file, &entry, name, &zip->taken, member, error);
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
