#include "io/source.h"

#include <stdlib.h>

#include "io/archive.h"
#include "io/binary_check.h"
#include "io/cbv.h"
#include "io/converter.h"
#include "io/decoder.h"
#include "io/decompress.h"
#include "io/file_set.h"
#include "io/magic.h"
#include "io/raw_input.h"
#include "io/utf16.h"
#include "io/zstd_frames.h"

enum {
    MAX_NESTING = 8 /* an archive can be made to hold itself */
};

typedef struct archive_level {
    pt_archive *archive;
    pt_cbv *cbv;       /* in place of ARCHIVE, for a ChessBase archive */
    pt_stream *stream; /* from which the archive is read */
} archive_level;

/* How the text of a member is stored, as far as that matters for dividing it. */
typedef enum storage {
    STORED_OTHERWISE,
    STORED_PLAIN,
    STORED_COMPRESSED /* once */
} storage;

struct pt_source {
    char *name;
    char *encoding;
    pt_raw_input *raw;
    archive_level archives[MAX_NESTING]; /* the outermost first */
    size_t depth;
    pt_stream *top;      /* of the member's layers, or NULL */
    pt_set_finder *sets; /* or NULL */
    pt_task_queue *tasks;
    bool may_divide;
    storage storage;
    uint64_t frame; /* where pt_source_seek has found one */
    bool started;
    bool is_database;
    bool has_skipped; /* a member that is not text */
    bool reported;    /* a member or an error has been returned */
};

static pt_status new_source(const char *name, const char *encoding, pt_source **source,
                            pt_error *error)
{
    *source = calloc(1, sizeof **source);
    if (!*source)
        return pt_fail_memory(error);
    (*source)->name = strdup(name);
    (*source)->encoding = encoding ? strdup(encoding) : NULL;
    if (!(*source)->name || (encoding && !(*source)->encoding))
        return pt_fail_memory(error);
    pt_converter probe = {0};
    pt_status status = encoding ? pt_converter_open(&probe, encoding, name, error) : PT_OK;
    pt_converter_close(&probe);
    return status;
}

static pt_status keep_if_ok(pt_status status, pt_source **source)
{
    if (status != PT_OK) {
        pt_source_close(*source);
        *source = NULL;
    }
    return status;
}

pt_status pt_source_open(const char *path, const char *encoding, pt_source **source,
                         pt_error *error)
{
    bool standard = strcmp(path, "-") == 0;
    pt_status status = new_source(standard ? "<stdin>" : path, encoding, source, error);
    if (status == PT_OK)
        status = pt_raw_input_open(standard ? NULL : path, (*source)->name, &(*source)->raw, error);
    return keep_if_ok(status, source);
}

pt_status pt_source_open_memory(const char *name, pt_text bytes, const char *encoding,
                                pt_source **source, pt_error *error)
{
    pt_status status = new_source(name, encoding, source, error);
    if (status == PT_OK)
        status = pt_raw_input_open_memory(bytes, (*source)->name, &(*source)->raw, error);
    return keep_if_ok(status, source);
}

static bool is_raw(const pt_source *source, const pt_stream *stream)
{
    return stream == &source->raw->stream;
}

/* Frees the layers of the member. The raw input stays open, because it has the size and the
 * progress. */
static void close_member(pt_source *source)
{
    while (source->top && !is_raw(source, source->top)) {
        pt_stream *below = source->top->below;
        pt_stream_free(source->top);
        source->top = below;
    }
    source->top = NULL;
    source->storage = STORED_OTHERWISE;
    source->is_database = false;
}

static void leave_archive(pt_source *source)
{
    archive_level *innermost = &source->archives[source->depth - 1];
    if (source->depth == 1 && source->raw->size)
        source->raw->offset = source->raw->size;
    source->depth--;
    pt_archive_close(innermost->archive);
    pt_cbv_close(innermost->cbv);
    source->top = innermost->stream;
    *innermost = (archive_level){0};
    close_member(source);
}

static pt_status fail_nesting(const pt_source *source, pt_error *error)
{
    return pt_fail(error, PT_ERR_LIMIT, "%s: archives are nested more than %d deep",
                   source->top->name, MAX_NESTING);
}

static pt_status enter_archive(pt_source *source, pt_error *error)
{
    if (source->depth == MAX_NESTING)
        return fail_nesting(source, error);
    archive_level *inner = &source->archives[source->depth];
    const pt_archive_format *format = pt_archive_format_of(pt_stream_chunk(source->top));
    pt_raw_input *raw = is_raw(source, source->top) ? source->raw : NULL;
    pt_status status =
        format ? pt_archive_open(format, source->top, raw, source->tasks, &inner->archive, error)
               : pt_cbv_open(source->top, &inner->cbv, error);
    if (status == PT_OK) {
        inner->stream = source->top;
        source->top = NULL;
        source->depth++;
    }
    return status;
}

/* Makes the next file, of whatever kind, the top stream. */
static pt_status open_next_file(pt_source *source, pt_error *error)
{
    close_member(source);
    if (!source->started) {
        source->started = true;
        source->top = &source->raw->stream;
        return PT_OK;
    }
    for (; source->depth; leave_archive(source)) {
        const archive_level *level = &source->archives[source->depth - 1];
        pt_status status = level->cbv ? pt_cbv_next(level->cbv, &source->top, error)
                                      : pt_archive_next(level->archive, &source->top, error);
        if (status != PT_END)
            return status;
    }
    return PT_END;
}

/* Makes LAYER, which is NULL if memory ran out, the top one. */
static pt_status push_layer(pt_source *source, pt_stream *layer, pt_error *error)
{
    if (!layer)
        return pt_fail_memory(error);
    source->top = layer;
    return PT_OK;
}

/* Whether the top stream is a zstd file that is to be read whole, and has a second frame. */
static bool starts_with_frames(const pt_source *source)
{
    const pt_raw_input *raw = source->raw;
    return source->tasks && !source->may_divide && is_raw(source, source->top) &&
           pt_zstd_next_frame(raw, 0, PT_STORE_MAX_TEXT) < raw->size;
}

/* Adds layers until the top one is not compressed, and tells what it holds. */
static pt_status decompress_layers(pt_source *source, pt_file_type *type, pt_error *error)
{
    for (int layers = 0; layers <= MAX_NESTING; layers++) {
        pt_text head = pt_stream_peek(source->top, PT_MAGIC_HEAD);
        pt_text name = pt_text_of(source->top->name);
        /* Even an empty compressed file has a header. */
        if (layers == 0 && head.size == 0 && source->top->status == PT_END &&
            pt_is_named_like_archive(name))
            return pt_fail(error, PT_ERR_FORMAT,
                           "%s: has 0 bytes, which no compressed file or archive has; its download "
                           "may have failed",
                           name.data);
        *type = pt_file_type_of(head, name, source->encoding != NULL);
        /* Text is read up to an error. For other data, a read error may be the reason why it
         * does not look like text, so that is reported first. */
        if (type->class == PT_FILE_TEXT)
            return PT_OK;
        if (type->class != PT_FILE_COMPRESSED)
            return pt_stream_failure(source->top, error);
        bool has_frames = starts_with_frames(source);
        pt_status status =
            push_layer(source, pt_decompress_new(source->top, source->tasks, has_frames), error);
        if (status != PT_OK)
            return status;
    }
    return fail_nesting(source, error);
}

/* Adds the binary check and the decoder. The top stream stands at START in WHOLE. */
static pt_status add_text_layers(pt_source *source, const char *whole, uint64_t start,
                                 pt_error *error)
{
    pt_status status = push_layer(source, pt_binary_check_new(source->top, whole, start), error);
    return status == PT_OK
               ? push_layer(source, pt_decoder_new(source->top, source->encoding), error)
               : status;
}

static pt_status accept_text(pt_source *source, pt_error *error)
{
    pt_text head = pt_stream_peek(source->top, PT_MAGIC_HEAD);
    head.size = PT_MIN(head.size, (size_t)PT_MAGIC_HEAD);
    if (source->raw->is_named_file && !source->encoding && !pt_unicode_form_of(head))
        source->storage = is_raw(source, source->top)          ? STORED_PLAIN
                          : is_raw(source, source->top->below) ? STORED_COMPRESSED
                                                               : STORED_OTHERWISE;
    return add_text_layers(source, "the text", 0, error);
}

static pt_status accept_member(pt_source *source, const pt_file_type *type, pt_error *error)
{
    const char *name = source->top->name;
    if (type->class == PT_FILE_TEXT)
        return accept_text(source, error);
    if (type->class != PT_FILE_DATABASE)
        return pt_fail(error, PT_ERR_FORMAT, "%s: is %s%s%s", name, type->description,
                       type->advice ? "; " : "", type->advice ? type->advice : "");
    if (!is_raw(source, source->top))
        return pt_fail(error, PT_ERR_FORMAT,
                       "%s: is a compressed or archived database; extract it first", name);
    source->is_database = true;
    return PT_OK;
}

void pt_source_set_tasks(pt_source *source, pt_task_queue *tasks, bool may_divide)
{
    source->tasks = tasks;
    source->may_divide = may_divide;
}

void pt_source_collect_sets(pt_source *source, pt_set_finder *finder)
{
    source->sets = finder;
}

/* As open_next_file, but the files of a set are handed over and passed. */
static pt_status open_next_single_file(pt_source *source, pt_error *error)
{
    for (;; source->reported = true) {
        pt_status status = open_next_file(source, error);
        if (status != PT_OK || !source->depth || !source->sets)
            return status;
        status = pt_set_finder_unpack(source->sets, source->top, error);
        if (status != PT_OK)
            return status == PT_END ? PT_OK : status;
    }
}

static pt_status find_member(pt_source *source, pt_error *error)
{
    for (;;) {
        pt_file_type type = {0};
        pt_status status = open_next_single_file(source, error);
        if (status == PT_OK)
            status = decompress_layers(source, &type, error);
        if (status == PT_OK && type.class == PT_FILE_ARCHIVE)
            status = enter_archive(source, error);
        else if (status == PT_OK && type.class == PT_FILE_OTHER && pt_source_is_incidental(source))
            source->has_skipped = true;
        else if (status == PT_OK)
            return accept_member(source, &type, error);
        if (status != PT_OK)
            return status;
    }
}

pt_status pt_source_next_member(pt_source *source, pt_error *error)
{
    pt_status status = find_member(source, error);
    if (status == PT_END && source->has_skipped && !source->reported)
        status = pt_fail(error, PT_ERR_FORMAT, "%s: the archive holds no text file", source->name);
    source->reported = true;
    if (status != PT_OK)
        close_member(source);
    return status;
}

const char *pt_source_name(const pt_source *source)
{
    return source->top ? source->top->name : source->name;
}

bool pt_source_is_database(const pt_source *source)
{
    return source->is_database;
}

bool pt_source_is_incidental(const pt_source *source)
{
    return source->depth && !pt_is_named_like_games(pt_text_of(pt_source_name(source)));
}

pt_status pt_source_read(pt_source *source, char *to, size_t size, size_t *got, pt_error *error)
{
    *got = 0;
    if (!source->top || source->is_database)
        return PT_OK;
    *got = pt_stream_read(source->top, to, size);
    return *got < size ? pt_stream_failure(source->top, error) : PT_OK;
}

bool pt_source_lend(pt_source *source, size_t back, size_t size, pt_loan *loan)
{
    return pt_stream_lend(source->top, back, size, loan);
}

void pt_source_drop(pt_source *source, size_t size)
{
    pt_stream_drop(source->top, size);
}

uint64_t pt_source_size(const pt_source *source)
{
    return source->raw->size;
}

uint64_t pt_source_offset(const pt_source *source)
{
    return source->raw->offset;
}

pt_originals *pt_source_originals(pt_source *source)
{
    return pt_decoder_originals(source->top);
}

uint64_t pt_source_max_parts(const pt_source *source, uint64_t wanted)
{
    if (source->storage != STORED_COMPRESSED)
        return source->storage == STORED_PLAIN ? wanted : 1;
    const pt_raw_input *raw = source->raw;
    uint64_t frames = 0;
    for (uint64_t at = 0; frames < wanted && at < raw->size; frames++)
        at = pt_zstd_next_frame(raw, at, raw->size);
    return PT_MAX(frames, 1);
}

/* Frees the layers of the member, but stays at it. */
static void strip_layers(pt_source *source)
{
    storage kept = source->storage;
    close_member(source);
    source->top = &source->raw->stream;
    source->storage = kept;
}

/* Goes from the frame at FROM to the one that starts nearest to OFFSET, but never to the first. */
static uint64_t nearest_frame(const pt_raw_input *raw, uint64_t from, uint64_t offset)
{
    while (from < offset) {
        uint64_t next = pt_zstd_next_frame(raw, from, raw->size);
        if (from && offset - from < (next - from) / 2)
            break;
        from = next;
    }
    return from;
}

pt_status pt_source_seek(pt_source *source, uint64_t *offset, pt_error *error)
{
    pt_raw_input *raw = source->raw;
    strip_layers(source);
    raw->end = raw->size;
    if (source->storage == STORED_PLAIN)
        return pt_raw_input_seek(raw, *offset, error);
    *offset = source->frame = nearest_frame(raw, source->frame, *offset);
    pt_status status = pt_raw_input_seek(raw, *offset, error);
    return status == PT_OK ? push_layer(source, pt_decompress_new(&raw->stream, NULL, false), error)
                           : status;
}

pt_status pt_source_read_undecoded(pt_source *source, char *to, size_t size, size_t *got,
                                   pt_error *error)
{
    pt_status status = pt_source_read(source, to, size, got, error);
    return status == PT_ERR_FORMAT ? PT_OK : status;
}

pt_status pt_source_set_range(pt_source *source, pt_text_place start, pt_text_place end,
                              pt_error *error)
{
    pt_raw_input *raw = source->raw;
    strip_layers(source);
    if (source->storage == STORED_PLAIN) {
        uint64_t first = start.offset + PT_MIN(start.skip, raw->size - start.offset);
        raw->end = end.offset + PT_MIN(end.skip, raw->size - end.offset);
        pt_status status = pt_raw_input_seek(raw, first, error);
        return status == PT_OK ? add_text_layers(source, "the text", first, error) : status;
    }
    pt_status status =
        push_layer(source, pt_frame_range_new(raw, start, end, source->tasks), error);
    return status == PT_OK ? add_text_layers(source, "this part of the text", 0, error) : status;
}

void pt_source_close(pt_source *source)
{
    if (!source)
        return;
    if (source->raw) {
        close_member(source);
        while (source->depth)
            leave_archive(source);
        pt_stream_free(&source->raw->stream);
    }
    free(source->name);
    free(source->encoding);
    free(source);
}

static pt_status load_member(pt_source *source, size_t limit, pt_buffer *text, pt_error *error)
{
    if (source->is_database)
        return pt_fail(error, PT_ERR_FORMAT, "%s: is a database, not text", source->name);
    if (text->size && text->data[text->size - 1] != '\n')
        pt_buffer_add_char(text, '\n');
    for (size_t got = PT_STREAM_CHUNK; got == PT_STREAM_CHUNK;) {
        char *to = pt_buffer_reserve(text, PT_STREAM_CHUNK);
        if (!to || text->failed)
            return pt_fail_memory(error);
        pt_status status = pt_source_read(source, to, PT_STREAM_CHUNK, &got, error);
        text->size += got;
        if (status != PT_OK)
            return status;
        if (text->size > limit)
            return pt_fail(error, PT_ERR_LIMIT, "%s: has more than %zu bytes", source->name, limit);
    }
    const pt_originals *originals = pt_source_originals(source);
    if (originals->has_doubt)
        return pt_fail(error, PT_ERR_FORMAT, "%s: %s, or save the file as UTF-8", source->name,
                       originals->doubt.message);
    return PT_OK;
}

pt_status pt_source_load(const char *path, const char *encoding, size_t limit, pt_buffer *text,
                         pt_error *error)
{
    pt_source *source = NULL;
    pt_status status = pt_source_open(path, encoding, &source, error);
    while (status == PT_OK) {
        status = pt_source_next_member(source, error);
        if (status == PT_OK)
            status = load_member(source, limit, text, error);
    }
    pt_source_close(source);
    return status == PT_END ? PT_OK : status;
}
