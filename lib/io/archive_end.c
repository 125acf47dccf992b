#include "io/archive_end.h"

#include "base/bytes.h"

/* From PKWARE's APPNOTE.TXT: the end of central directory record, and the two zip64 records that
 * may stand before it. */
enum {
    ZIP_END_SIZE = 22,
    ZIP_ENTRIES_AT = 10,
    ZIP_DIRECTORY_SIZE_AT = 12,
    ZIP_DIRECTORY_OFFSET_AT = 16,
    ZIP_COMMENT_SIZE_AT = 20,
    ZIP64_END_SIZE = 56,
    ZIP64_ENTRIES_AT = 32,
    ZIP64_DIRECTORY_SIZE_AT = 40,
    ZIP64_DIRECTORY_OFFSET_AT = 48,
    ZIP64_RECORDS_SIZE = ZIP64_END_SIZE + 20,
    ZIP_TAIL_SIZE = ZIP64_RECORDS_SIZE + ZIP_END_SIZE + UINT16_MAX
};

/* From 7zFormat.txt: the signature header, which says where the directory is. */
enum {
    SEVEN_HEADER_SIZE = 32,
    SEVEN_DIRECTORY_OFFSET_AT = 12,
    SEVEN_DIRECTORY_SIZE_AT = 20
};

static pt_status peek_at(pt_raw_input *file, uint64_t offset, size_t size, pt_text *bytes,
                         pt_error *error)
{
    pt_status status = pt_raw_input_seek(file, offset, error);
    if (status != PT_OK)
        return status;
    *bytes = pt_stream_peek(&file->stream, size);
    return pt_stream_failure(&file->stream, error);
}

static pt_status fail_truncated(const pt_raw_input *file, const char *format, pt_error *error)
{
    return pt_fail(error, PT_ERR_FORMAT,
                   "%s: corrupt %s archive: it has no directory, so it may be truncated",
                   file->stream.name, format);
}

static pt_status fail_joined(const pt_raw_input *file, const char *format, pt_error *error)
{
    return pt_fail(error, PT_ERR_FORMAT,
                   "%s: corrupt %s archive: it has extra or missing bytes, as when two are joined",
                   file->stream.name, format);
}

/* Only zeros may follow OFFSET. */
static pt_status check_padding(pt_raw_input *file, uint64_t offset, const char *format,
                               pt_error *error)
{
    if (offset > file->size)
        return fail_truncated(file, format, error);
    pt_status status = pt_raw_input_seek(file, offset, error);
    if (status != PT_OK)
        return status;
    pt_stream_skip_zeros(&file->stream);
    if (pt_stream_chunk(&file->stream).size)
        return pt_fail(error, PT_ERR_FORMAT,
                       "%s: other data follows the %s archive after byte %ju, as when two files "
                       "are joined",
                       file->stream.name, format, (uintmax_t)offset);
    return pt_stream_failure(&file->stream, error);
}

static const char *last_end_record(pt_text tail)
{
    for (size_t end = tail.size; end >= ZIP_END_SIZE; end--)
        if (memcmp(tail.data + end - ZIP_END_SIZE, "PK\5\6", 4) == 0)
            return tail.data + end - ZIP_END_SIZE;
    return NULL;
}

/* Reads the end RECORD at OFFSET. The directory's offset counts from the start of the archive, so
 * it fits only if the archive starts where the file does; else this yields false. */
static bool locate_directory(pt_text tail, const char *record, uint64_t offset,
                             pt_archive_layout *layout)
{
    layout->end = offset + ZIP_END_SIZE;
    if (record - tail.data >= ZIP64_RECORDS_SIZE &&
        memcmp(record - ZIP64_RECORDS_SIZE, "PK\6\6", 4) == 0) {
        const char *zip64 = record - ZIP64_RECORDS_SIZE;
        layout->entries = pt_load_le64(zip64 + ZIP64_ENTRIES_AT);
        layout->directory = pt_load_le64(zip64 + ZIP64_DIRECTORY_OFFSET_AT);
        return layout->directory + pt_load_le64(zip64 + ZIP64_DIRECTORY_SIZE_AT) ==
               offset - ZIP64_RECORDS_SIZE;
    }
    layout->entries = pt_load_le16(record + ZIP_ENTRIES_AT);
    layout->directory = pt_load_le32(record + ZIP_DIRECTORY_OFFSET_AT);
    return layout->directory + pt_load_le32(record + ZIP_DIRECTORY_SIZE_AT) == offset;
}

pt_status pt_zip_find_end(pt_raw_input *file, pt_archive_layout *layout, pt_error *error)
{
    size_t tail_size = (size_t)PT_MIN(file->size, (uint64_t)ZIP_TAIL_SIZE);
    pt_text tail = {0};
    pt_status status = peek_at(file, file->size - tail_size, tail_size, &tail, error);
    if (status != PT_OK)
        return status;
    const char *record = last_end_record(tail);
    if (!record)
        return fail_truncated(file, "zip", error);
    uint64_t offset = file->size - tail_size + (uint64_t)(record - tail.data);
    if (!locate_directory(tail, record, offset, layout))
        return fail_joined(file, "zip", error);
    uint64_t comment_end = layout->end + pt_load_le16(record + ZIP_COMMENT_SIZE_AT);
    status = check_padding(file, PT_MIN(comment_end, file->size), "zip", error);
    return status == PT_OK && offset == 0 ? PT_END : status;
}

pt_status pt_7z_find_end(pt_raw_input *file, pt_archive_layout *layout, pt_error *error)
{
    pt_text header = {0};
    pt_status status = peek_at(file, 0, SEVEN_HEADER_SIZE, &header, error);
    if (status != PT_OK)
        return status;
    if (header.size < SEVEN_HEADER_SIZE)
        return fail_truncated(file, "7z", error);
    uint64_t size = pt_load_le64(header.data + SEVEN_DIRECTORY_SIZE_AT);
    layout->end = SEVEN_HEADER_SIZE + pt_load_le64(header.data + SEVEN_DIRECTORY_OFFSET_AT) + size;
    status = check_padding(file, layout->end, "7z", error);
    return status == PT_OK && size == 0 && file->size == SEVEN_HEADER_SIZE ? PT_END : status;
}
