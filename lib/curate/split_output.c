#include "curate/split_output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/external_sort.h"
#include "base/hash.h"
#include "io/atomic_file.h"
#include "io/sink.h"

enum {
    MIN_DIGITS = 4
};

struct pt_parts {
    pt_parts_options options;
    pt_text folder;  /* of the prefix, with its slash */
    bool is_sticky;  /* the folder lets us replace only our own files */
    uint64_t run_id; /* keeps our hidden names apart from those of other runs */
    uint64_t count, placed;
    pt_sorter *finished; /* the entry of each part, and then its number of games */

    pt_sink *sink; /* of the present part */
    pt_buffer entry;
    uint64_t games;

    pt_buffer temp_path, path;
};

static pt_status make_folders(pt_parts *parts, pt_error *error)
{
    const char *prefix = parts->options.prefix;
    for (const char *slash = strchr(prefix, '/'); slash; slash = strchr(slash + 1, '/')) {
        parts->folder = pt_text_between(prefix, slash + 1);
        parts->path.size = 0;
        pt_buffer_add_text(&parts->path, parts->folder);
        const char *folder = pt_buffer_string(&parts->path);
        if (parts->path.failed)
            return pt_fail_memory(error);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return pt_fail_system(error, errno, "make the folder", folder);
    }
    const char *folder = parts->folder.size ? parts->path.data : ".";
    struct stat info;
    parts->is_sticky = stat(folder, &info) == 0 && (info.st_mode & S_ISVTX) && geteuid() != 0 &&
                       info.st_uid != geteuid();
    return access(folder, W_OK | X_OK) == 0 ? PT_OK : pt_fail_system(error, errno, "write", folder);
}

pt_status pt_parts_new(const pt_parts_options *options, pt_parts **parts, pt_error *error)
{
    pt_parts *fresh = *parts = calloc(1, sizeof *fresh);
    if (!fresh)
        return pt_fail_memory(error);
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    fresh->options = *options;
    fresh->run_id = pt_hash_add((uint64_t)getpid(), (uint64_t)now.tv_nsec);
    pt_status status = make_folders(fresh, error);
    return status == PT_OK ? pt_sorter_new(options->memory, NULL, &fresh->finished, error) : status;
}

/* The hidden name of a part. It ends with the suffix, because that decides the compression.
 * Empty if memory ran out. */
static const char *temp_path_of(pt_parts *parts, uint64_t number)
{
    parts->temp_path.size = 0;
    pt_buffer_printf(&parts->temp_path, "%.*s.partie-%016" PRIx64 "-%" PRIu64 "%s",
                     PT_TEXT_ARG(parts->folder), parts->run_id, number,
                     parts->options.suffix ? parts->options.suffix : "");
    return pt_buffer_string(&parts->temp_path);
}

static pt_status end_part(pt_parts *parts, pt_error *error)
{
    pt_sink *sink = parts->sink;
    parts->sink = NULL;
    pt_status status = sink ? pt_sink_commit(sink, error) : PT_OK;
    if (!sink || status != PT_OK)
        return status;
    pt_buffer_add_varint(&parts->entry, parts->games);
    return parts->entry.failed
               ? pt_fail_memory(error)
               : pt_sorter_add(parts->finished, PT_TEXT(""), pt_buffer_text(&parts->entry), error);
}

pt_status pt_parts_begin(pt_parts *parts, pt_text name, pt_text label, bool holds_lines,
                         pt_error *error)
{
    pt_status status = end_part(parts, error);
    if (status != PT_OK)
        return status;
    parts->entry.size = 0;
    parts->games = 0;
    pt_buffer_add_prefixed(&parts->entry, name);
    pt_buffer_add_prefixed(&parts->entry, label);
    pt_buffer_add_char(&parts->entry, (char)holds_lines);
    const char *temp_path = temp_path_of(parts, ++parts->count);
    if (parts->temp_path.failed || !parts->options.watch(temp_path))
        return pt_fail_memory(error);
    status = pt_sink_open(temp_path, &parts->sink, error);
    if (status != PT_OK)
        return status;
    pt_sink_set_threads(parts->sink, parts->options.threads, parts->options.compression_memory);
    return parts->options.watch(pt_sink_temporary_path(parts->sink)) ? PT_OK
                                                                     : pt_fail_memory(error);
}

pt_status pt_parts_add(pt_parts *parts, pt_text game, pt_error *error)
{
    parts->games++;
    return pt_sink_write(parts->sink, game, error);
}

static pt_part part_of(pt_parts *parts, pt_text entry, uint64_t number)
{
    pt_cursor cursor = pt_cursor_of(entry);
    pt_text name = pt_cursor_prefixed(&cursor);
    pt_text label = pt_cursor_prefixed(&cursor);
    const char *usual_suffix = pt_cursor_byte(&cursor) ? ".txt" : ".pgn";
    pt_buffer *path = &parts->path;
    path->size = 0;
    pt_buffer_add_string(path, parts->options.prefix);
    /* A name that starts with a dash would pass for an option. */
    if (path->size == parts->folder.size && pt_text_starts(name, "-"))
        pt_buffer_add_char(path, '~');
    pt_buffer_add_text(path, name);
    if (name.size == 0) {
        char digits[20];
        int width = (int)(pt_write_unsigned(digits, parts->count) - digits);
        pt_buffer_printf(path, "%0*" PRIu64, PT_MAX(width, MIN_DIGITS), number);
    }
    pt_buffer_add_string(path, parts->options.suffix ? parts->options.suffix : usual_suffix);
    return (pt_part){pt_buffer_string(path), pt_cursor_varint(&cursor), label};
}

pt_status pt_parts_visit(pt_parts *parts, pt_part_fn *visit, void *context, pt_error *error)
{
    pt_status status = PT_OK;
    pt_sorter_rewind(parts->finished);
    for (uint64_t number = 1; status == PT_OK && number <= parts->count; number++) {
        pt_text key;
        pt_text entry;
        status = pt_sorter_next(parts->finished, &key, &entry, error);
        if (status != PT_OK)
            break;
        pt_part part = part_of(parts, entry, number);
        status = parts->path.failed ? pt_fail_memory(error) : visit(context, &part, error);
    }
    return status;
}

/* Looks for anything that would make the rename fail. That must be known before any part is
 * renamed. */
static pt_status check_destination(void *context, const pt_part *part, pt_error *error)
{
    const pt_parts *parts = context;
    struct stat old;
    if (lstat(part->path, &old) != 0)
        return errno == ENOENT ? parts->options.approve(parts->options.context, part, error)
                               : pt_fail_system(error, errno, "write", part->path);
    if (!S_ISREG(old.st_mode) && !S_ISLNK(old.st_mode))
        return pt_fail(error, PT_ERR_IO, "%s: cannot write: it is not a plain file", part->path);
    /* In a folder with the sticky bit, such as /tmp, a user cannot replace another's file. */
    if (parts->is_sticky && old.st_uid != geteuid())
        return pt_fail_system(error, EPERM, "write", part->path);
    if (S_ISREG(old.st_mode) && access(part->path, W_OK) != 0)
        return pt_fail_system(error, errno, "write", part->path);
    return parts->options.approve(parts->options.context, part, error);
}

static pt_status put_in_place(void *context, const pt_part *part, pt_error *error)
{
    pt_parts *parts = context;
    pt_status status =
        pt_atomic_file_rename(temp_path_of(parts, parts->placed + 1), part->path, error);
    parts->placed += status == PT_OK;
    return status;
}

pt_status pt_parts_prepare(pt_parts *parts, pt_error *error)
{
    pt_status status = end_part(parts, error);
    return status == PT_OK ? pt_parts_visit(parts, check_destination, parts, error) : status;
}

pt_status pt_parts_commit(pt_parts *parts, pt_error *error)
{
    return pt_parts_visit(parts, put_in_place, parts, error);
}

void pt_parts_free(pt_parts *parts)
{
    if (!parts)
        return;
    pt_sink_discard(parts->sink);
    while (parts->placed < parts->count)
        (void)unlink(temp_path_of(parts, ++parts->placed));
    pt_sorter_free(parts->finished);
    pt_buffer_free(&parts->entry);
    pt_buffer_free(&parts->temp_path);
    pt_buffer_free(&parts->path);
    free(parts);
}
