#include "io/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <iconv.h>
#include <locale.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "io/archive_end.h"
#include "io/deflate64.h"
#include "io/dynamic_library.h"
#include "io/zip_reader.h"

/* clang-format off */
#define FUNCTIONS(F) \
    F(archive_entry_filetype) \
    F(archive_entry_hardlink) \
    F(archive_entry_is_encrypted) \
    F(archive_entry_pathname) \
    F(archive_entry_size) \
    F(archive_error_string) \
    F(archive_filter_bytes) \
    F(archive_format_name) \
    F(archive_read_data_block) \
    F(archive_read_free) \
    F(archive_read_header_position) \
    F(archive_read_new) \
    F(archive_read_next_header) \
    F(archive_read_open) \
    F(archive_read_set_options) \
    F(archive_read_set_seek_callback) \
    F(archive_read_support_format_7zip) \
    F(archive_read_support_format_tar) \
    F(archive_read_support_format_zip_seekable)
/* clang-format on */

typedef struct libarchive {
    FUNCTIONS(PT_DYNAMIC_POINTER)
} libarchive;

struct pt_archive_format {
    const char *name;
    const char *name_encoding; /* of a member's name that is not UTF-8 */
    int (*enable)(const libarchive *lib, struct archive *reader);
    pt_archive_end_finder *find_end; /* NULL if the format is read without seeking */
};

struct pt_archive {
    libarchive lib;
    const pt_archive_format *format;
    struct archive *reader;
    pt_stream *input;
    pt_raw_input *file;       /* INPUT, if the format needs to seek */
    pt_raw_input *copy;       /* FILE, if it is a temporary copy */
    pt_archive_layout layout; /* of FILE */
    uint64_t entries;         /* so far */
    locale_t utf8;
    pt_deflate64 *deflate64;
    pt_zip_reader *inflated; /* or NULL */
    bool has_warning;        /* about the header of the current entry */
    bool finished;
    pt_buffer member_name;
};

typedef struct member_stream {
    pt_stream stream;
    pt_archive *archive;
    pt_text block;     /* from libarchive, and not yet passed on */
    pt_status outcome; /* what follows the block */
    int64_t stated_size;
    int64_t size; /* so far */
} member_stream;

/* A member that the zip reader has inflated. */
typedef struct stored_member {
    pt_stream stream;
    pt_stored_text text;
} stored_member;

/* The formats */

enum {
    TAR_MAGIC_AT = 257
};

/* The streaming reader would need no temporary file, but it silently skips a damaged header. */
static int enable_zip(const libarchive *lib, struct archive *reader)
{
    return lib->archive_read_support_format_zip_seekable(reader);
}

static int enable_7z(const libarchive *lib, struct archive *reader)
{
    return lib->archive_read_support_format_7zip(reader);
}

/* Reading on after the end marker finds joined archives, and the checksum of a .tar.gz. */
static int enable_tar(const libarchive *lib, struct archive *reader)
{
    int result = lib->archive_read_support_format_tar(reader);
    if (result != ARCHIVE_OK)
        return result;
    return lib->archive_read_set_options(reader, "tar:read_concatenated_archives");
}

static const pt_archive_format zip = {"zip", "CP437", enable_zip, pt_zip_find_end};
static const pt_archive_format seven_zip = {"7z", "ISO-8859-1", enable_7z, pt_7z_find_end};
static const pt_archive_format tar = {"tar", "ISO-8859-1", enable_tar, NULL};

const pt_archive_format *pt_archive_format_of(pt_text head)
{
    if (pt_text_starts(head, "PK\3\4") || pt_text_starts(head, "PK\5\6") ||
        pt_text_starts(head, "PK00PK\3\4"))
        return &zip;
    if (pt_text_starts(head, "7z\xbc\xaf\x27\x1c"))
        return &seven_zip;
    if (head.size < TAR_MAGIC_AT + sizeof "ustar  ")
        return NULL;
    const char *magic = head.data + TAR_MAGIC_AT;
    bool is_posix = memcmp(magic, "ustar", sizeof "ustar") == 0;
    bool is_gnu = memcmp(magic, "ustar  ", sizeof "ustar  ") == 0;
    return is_posix || is_gnu ? &tar : NULL;
}

/* Opening */

static la_ssize_t read_input(struct archive *reader, void *context, const void **bytes)
{
    (void)reader;
    pt_stream *input = ((pt_archive *)context)->input;
    pt_text chunk = pt_stream_chunk(input);
    pt_stream_skip(input, chunk.size);
    *bytes = chunk.data;
    return chunk.size || input->status == PT_END ? (la_ssize_t)chunk.size : ARCHIVE_FATAL;
}

static la_int64_t seek_input(struct archive *reader, void *context, la_int64_t offset, int whence)
{
    (void)reader;
    pt_archive *archive = context;
    uint64_t target = (uint64_t)offset;
    if (whence != SEEK_SET)
        target += whence == SEEK_END ? archive->layout.end : archive->file->offset;
    if (target > archive->file->size || pt_raw_input_seek(archive->file, target, NULL) != PT_OK)
        return ARCHIVE_FATAL;
    return (la_int64_t)target;
}

/* Reports libarchive's last error for NAME, unless a failure of the input caused it. */
static pt_status fail_reading(const pt_archive *archive, const char *name, pt_error *error)
{
    pt_status status = pt_stream_failure(archive->input, error);
    if (status != PT_OK)
        return status;
    const char *reason = archive->lib.archive_error_string(archive->reader);
    pt_text trimmed = pt_text_trim(pt_text_of(reason ? reason : "invalid data"));
    return pt_fail(error, PT_ERR_FORMAT, "%s: corrupt or unsupported %s data: %.*s", name,
                   archive->format->name, PT_TEXT_ARG(trimmed));
}

static pt_status prepare_seeking(pt_archive *archive, pt_raw_input *raw, pt_error *error)
{
    bool can_seek = raw && raw->size;
    pt_status status = can_seek ? PT_OK : pt_raw_input_copy(archive->input, &archive->copy, error);
    if (status != PT_OK)
        return status;
    archive->file = can_seek ? raw : archive->copy;
    archive->input = &archive->file->stream;
    status = archive->format->find_end(archive->file, &archive->layout, error);
    archive->finished = status == PT_END;
    return status == PT_OK || status == PT_END ? pt_raw_input_seek(archive->file, 0, error)
                                               : status;
}

static pt_status start_reader(pt_archive *archive, pt_error *error)
{
    const libarchive *lib = &archive->lib;
    const char *name = archive->input->name;
    pt_status status =
        pt_dynamic_load("libarchive.so.13", FUNCTIONS(PT_DYNAMIC_NAME), &archive->lib, name, error);
    if (status != PT_OK)
        return status;
    archive->reader = lib->archive_read_new();
    if (!archive->reader)
        return pt_fail_memory(error);
    archive->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (archive->file)
        lib->archive_read_set_seek_callback(archive->reader, seek_input);
    if (archive->format->enable(lib, archive->reader) != ARCHIVE_OK ||
        lib->archive_read_open(archive->reader, archive, NULL, read_input, NULL) != ARCHIVE_OK)
        return fail_reading(archive, name, error);
    return PT_OK;
}

pt_status pt_archive_open(const pt_archive_format *format, pt_stream *input, pt_raw_input *raw,
                          pt_task_queue *tasks, pt_archive **archive, pt_error *error)
{
    pt_archive *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->format = format;
    fresh->input = input;
    pt_status status = format->find_end ? prepare_seeking(fresh, raw, error) : PT_OK;
    if (status == PT_OK && !fresh->finished)
        status = start_reader(fresh, error);
    if (status == PT_OK && format == &zip && tasks)
        fresh->inflated = pt_zip_reader_new(fresh->file, fresh->layout.directory, tasks);
    if (status == PT_OK)
        *archive = fresh;
    else
        pt_archive_close(fresh);
    return status;
}

void pt_archive_close(pt_archive *archive)
{
    if (!archive)
        return;
    if (archive->reader)
        archive->lib.archive_read_free(archive->reader);
    if (archive->utf8)
        freelocale(archive->utf8);
    pt_deflate64_close(archive->deflate64);
    pt_zip_reader_free(archive->inflated);
    pt_stream_free(archive->copy ? &archive->copy->stream : NULL);
    pt_buffer_free(&archive->member_name);
    free(archive);
}

/* The data of a member */

/* A wrong checksum is only a warning to libarchive, and comes with the last block. */
static pt_status next_member_block(member_stream *self)
{
    pt_archive *archive = self->archive;
    const void *bytes = NULL;
    size_t size = 0;
    la_int64_t offset = 0;
    int result = archive->lib.archive_read_data_block(archive->reader, &bytes, &size, &offset);
    bool has_data = (result == ARCHIVE_OK || result == ARCHIVE_WARN) && size;
    /* libarchive gives no bytes for the holes of a sparse file, or for a file of an odd type. */
    if (result == ARCHIVE_EOF ? self->size < self->stated_size : has_data && offset != self->size)
        return pt_fail(&self->stream.error, PT_ERR_FORMAT,
                       "%s: the archive has no data for it after byte %jd of %jd",
                       self->stream.name, (intmax_t)self->size, (intmax_t)self->stated_size);
    if (result == ARCHIVE_EOF)
        return PT_END;
    if (has_data) {
        self->block = (pt_text){bytes, size};
        self->size += (int64_t)size;
    }
    if (result == ARCHIVE_OK)
        return PT_OK;
    /* After damage, the next member can be found only in a format that has a central directory. */
    archive->finished = !archive->file;
    return fail_reading(archive, self->stream.name, &self->stream.error);
}

static pt_status produce_member(pt_stream *stream, char *to, size_t size, size_t *got)
{
    member_stream *self = (member_stream *)stream;
    if (self->block.size == 0)
        self->outcome = next_member_block(self);
    *got = PT_MIN(size, self->block.size);
    if (*got) {
        memcpy(to, self->block.data, *got);
        self->block = pt_text_after(self->block, *got);
    }
    return self->block.size ? PT_OK : self->outcome;
}

static pt_status produce_stored(pt_stream *stream, char *to, size_t size, size_t *got)
{
    *got = pt_stored_text_read(&((stored_member *)stream)->text, to, size);
    return *got ? PT_OK : PT_END;
}

static bool lend_stored(pt_stream *stream, size_t back, size_t size, pt_loan *loan)
{
    return pt_stored_text_lend(&((stored_member *)stream)->text, back, size, loan);
}

static void drop_stored(pt_stream *stream, size_t size)
{
    ((stored_member *)stream)->text.at += size;
}

/* The current entry as a stream if the zip reader has it, and else NULL. */
static pt_stream *open_inflated(pt_archive *archive, const char *name)
{
    static const pt_stream_type type = {produce_stored, NULL, lend_stored, drop_stored};
    /* libarchive has consumed the entry's header, so it stands at the data. */
    uint64_t offset = (uint64_t)archive->lib.archive_filter_bytes(archive->reader, 0);
    pt_stored_text text;
    if (!archive->inflated || archive->has_warning ||
        !pt_zip_reader_find(archive->inflated, offset, &text))
        return NULL;
    stored_member *fresh = pt_stream_new(sizeof *fresh, &type, NULL, name);
    if (!fresh)
        return NULL;
    fresh->text = text;
    return &fresh->stream;
}

/* The list of members */

static bool is_file(const libarchive *lib, struct archive_entry *entry, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (pt_text_starts(pt_text_of(path), "__MACOSX/") ||
        pt_text_starts(pt_text_of(slash ? slash + 1 : path), "._"))
        return false;
    /* A member that zip read from a pipe is marked as a pipe, so the size is checked too. */
    mode_t type = lib->archive_entry_filetype(entry);
    if (lib->archive_entry_size(entry) > 0)
        return type != AE_IFLNK;
    return type == AE_IFREG && !lib->archive_entry_hardlink(entry);
}

static pt_status end_of_members(const pt_archive *archive, pt_error *error)
{
    /* libarchive accepts a tar archive that was cut between two members. */
    const libarchive *lib = &archive->lib;
    if (archive->format == &tar && lib->archive_read_header_position(archive->reader) ==
                                       lib->archive_filter_bytes(archive->reader, 0))
        return pt_fail(error, PT_ERR_FORMAT, "%s: truncated tar archive: it has no end marker",
                       archive->input->name);
    if (archive->entries < archive->layout.entries)
        return pt_fail(
            error, PT_ERR_FORMAT, "%s: corrupt zip archive: only %ju of its %ju entries were found",
            archive->input->name, (uintmax_t)archive->entries, (uintmax_t)archive->layout.entries);
    return PT_END;
}

static pt_status next_entry(pt_archive *archive, struct archive_entry **entry, const char **path,
                            pt_error *error)
{
    if (archive->finished)
        return PT_END;
    /* libarchive converts names to the encoding of the thread's locale. */
    locale_t previous = uselocale(archive->utf8);
    int result = archive->lib.archive_read_next_header(archive->reader, entry);
    bool found = result == ARCHIVE_OK || result == ARCHIVE_WARN;
    const char *name = found ? archive->lib.archive_entry_pathname(*entry) : NULL;
    uselocale(previous);
    *path = name ? name : "?";
    archive->entries += found;
    archive->has_warning = result == ARCHIVE_WARN;
    if (found)
        return PT_OK;
    archive->finished = true;
    return result == ARCHIVE_EOF ? end_of_members(archive, error)
                                 : fail_reading(archive, archive->input->name, error);
}

/* Appends TEXT, which is in an 8-bit ENCODING, as UTF-8. */
static void add_decoded(pt_buffer *out, pt_text text, const char *encoding)
{
    size_t room = 3 * text.size;
    char *to = pt_buffer_reserve(out, room);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        pt_buffer_add_text(out, text);
        return;
    }
    char *from = pt_unconst(text.data);
    if (to && iconv(converter, &from, &text.size, &to, &room) != (size_t)-1)
        pt_buffer_commit(out, to);
    iconv_close(converter);
}

/* Zip programs on macOS and Linux write names in UTF-8 without setting the flag that says so. */
static const char *name_member(pt_archive *archive, pt_text path)
{
    pt_buffer *name = &archive->member_name;
    name->size = 0;
    pt_buffer_printf(name, "%s/", archive->input->name);
    pt_text_take(&path, "./");
    if (pt_utf8_valid(path))
        pt_buffer_add_text(name, path);
    else
        add_decoded(name, path, archive->format->name_encoding);
    return pt_buffer_string(name);
}

/* libarchive tells the method of a zip member only in the name of the format. */
static bool is_deflate64(const pt_archive *archive)
{
    const char *format = archive->lib.archive_format_name(archive->reader);
    return archive->format == &zip && format && strstr(format, "deflation-64");
}

pt_status pt_archive_next(pt_archive *archive, pt_stream **member, pt_error *error)
{
    static const pt_stream_type type = {.produce = produce_member};
    const libarchive *lib = &archive->lib;
    struct archive_entry *entry = NULL;
    const char *path = NULL;
    do {
        pt_status status = next_entry(archive, &entry, &path, error);
        if (status != PT_OK)
            return status;
    } while (!is_file(lib, entry, path));

    const char *name = name_member(archive, pt_text_of(path));
    if (archive->member_name.failed)
        return pt_fail_memory(error);
    if (lib->archive_entry_is_encrypted(entry))
        return pt_fail(error, PT_ERR_FORMAT, "%s: is encrypted; pipe it in with '7z x -so FILE'",
                       name);
    int64_t size = lib->archive_entry_size(entry);
    if (is_deflate64(archive)) {
        pt_status status = archive->deflate64
                               ? PT_OK
                               : pt_deflate64_open(archive->file, archive->layout.directory,
                                                   &archive->deflate64, error);
        if (status != PT_OK)
            return status;
        return pt_deflate64_member(archive->deflate64, path, (uint64_t)size, name, member, error);
    }
    *member = open_inflated(archive, name);
    if (*member)
        return PT_OK;
    member_stream *fresh = pt_stream_new(sizeof *fresh, &type, NULL, name);
    if (!fresh)
        return pt_fail_memory(error);
    fresh->archive = archive;
    fresh->stated_size = size;
    *member = &fresh->stream;
    return PT_OK;
}
