#include "io/file_set.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"

/* Reading */

pt_status pt_set_file_read(pt_set_file *file, uint64_t offset, uint64_t size, pt_text *bytes,
                           pt_error *error)
{
    enum {
        WINDOW_SIZE = 32 << 10
    };
    *bytes = PT_TEXT("");
    if (offset > file->size || size > file->size - offset)
        return pt_fail(error, PT_ERR_FORMAT, "%s has only %ju bytes, and %ju are needed",
                       file->name, (uintmax_t)file->size,
                       (uintmax_t)(offset + PT_MIN(size, ~offset)));
    if (size > PT_SET_MAX_READ)
        return pt_fail(error, PT_ERR_LIMIT, "%s: more than %d MiB of it are needed at once",
                       file->name, PT_SET_MAX_READ >> 20);
    if (size == 0)
        return PT_OK;
    pt_buffer *window = &file->window;
    if (offset < file->window_offset || offset + size > file->window_offset + window->size) {
        size_t wanted = (size_t)PT_MIN(PT_MAX(size, (uint64_t)WINDOW_SIZE), file->size - offset);
        window->size = 0;
        char *to = pt_buffer_reserve(window, wanted);
        if (!to)
            return pt_fail_memory(error);
        int errnum = pt_file_read_at(file->fd, to, wanted, file->start + offset);
        if (errnum)
            return pt_fail_system(error, errnum, "read", file->name);
        window->size = wanted;
        file->window_offset = offset;
    }
    *bytes = (pt_text){window->data + (offset - file->window_offset), (size_t)size};
    return PT_OK;
}

/* Names */

/* What the name of a file says about its place in a set. */
typedef struct set_name {
    const pt_file_set_kind *kind; /* NULL if it is in none */
    pt_text base;                 /* the path without its suffix */
    size_t slot;                  /* in the kind's suffixes, or PT_SET_MAX_FILES */
    bool is_accessory;
} set_name;

static set_name parse_set_name(const pt_file_set_kind *const *kinds, const char *path)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *kinds; kinds++) {
        const pt_file_set_kind *kind = *kinds;
        pt_text suffix = pt_text_of(dot);
        set_name name = {kind, pt_text_between(path, dot), 0, false};
        for (; name.slot < PT_SET_MAX_FILES; name.slot++)
            if (kind->suffixes[name.slot] && pt_has_suffix(suffix, kind->suffixes[name.slot]))
                return name;
        name.is_accessory = kind->accessories && pt_has_suffix(suffix, kind->accessories);
        if (name.is_accessory || (kind->unread && pt_has_suffix(suffix, kind->unread)))
            return name;
    }
    return (set_name){0};
}

/* The content counts for more than the name, so a PGN file is PGN whatever its suffix. */
static bool starts_like_pgn(pt_text head)
{
    pt_text_take(&head, PT_UTF8_MARK);
    return pt_text_starts(pt_text_trim(head), "[Event \"");
}

enum {
    PGN_START_SIZE = 32
};

/* Gives each file its name, and fails if a required one is missing. */
static pt_status complete_set(pt_file_set *set, pt_text base, pt_error *error)
{
    const pt_file_set_kind *kind = set->kind;
    pt_buffer missing = {0};
    size_t count = 0;
    for (size_t i = 0; i < PT_SET_MAX_FILES && kind->suffixes[i]; i++) {
        pt_set_file *file = &set->files[i];
        if (!file->name) {
            pt_buffer name = {0};
            pt_buffer_printf(&name, "%.*s%s", PT_TEXT_ARG(base), kind->suffixes[i]);
            missing.failed |= !*pt_buffer_string(&name);
            file->name = name.data;
        }
        if (i < kind->required && !file->exists && !missing.failed) {
            const char *slash = strrchr(file->name, '/');
            pt_buffer_printf(&missing, "%s%s", count++ ? ", " : "", slash ? slash + 1 : file->name);
        }
    }
    pt_status status = missing.failed ? pt_fail_memory(error) : PT_OK;
    if (status == PT_OK && count)
        status =
            pt_fail(error, PT_ERR_FORMAT,
                    "%.*s: this %s database lacks the file%s %s; all its files must be in one "
                    "folder",
                    PT_TEXT_ARG(base), kind->name, pt_plural(count), pt_buffer_string(&missing));
    pt_buffer_free(&missing);
    return status;
}

/* Sets on disk */

/* Sets PATH to BASE with SUFFIX, in the letter case that the file has. Returns false if there is no
 * such file. A name whose base is exactly the same is preferred. */
static bool find_set_file(pt_text base, const char *suffix, pt_buffer *path)
{
    path->size = 0;
    pt_buffer_printf(path, "%.*s%s", PT_TEXT_ARG(base), suffix);
    if (access(pt_buffer_string(path), F_OK) == 0 || path->failed)
        return !path->failed;
    char *slash = strrchr(path->data, '/');
    char *name = slash ? slash + 1 : path->data;
    char *folder_name = slash ? strndup(path->data, (size_t)(name - path->data)) : strdup(".");
    path->failed = !folder_name;
    DIR *folder = folder_name ? opendir(folder_name) : NULL;
    free(folder_name);
    if (!folder)
        return false;
    pt_text own_base = pt_text_after(base, (size_t)(name - path->data));
    bool is_found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        pt_text other = pt_text_of(entry->d_name);
        if (pt_text_is_caseless(other, name) &&
            (!is_found || pt_text_has_prefix(other, own_base))) {
            memcpy(name, other.data, other.size);
            is_found = true;
        }
    }
    (void)closedir(folder);
    return is_found;
}

/* O_NONBLOCK keeps a named pipe from blocking the program. */
static int open_set_file(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
}

static bool is_pgn_file(const char *path)
{
    char head[PGN_START_SIZE];
    size_t size = 0;
    int fd = open_set_file(path);
    if (fd < 0)
        return false;
    (void)pt_file_read(fd, head, sizeof head, &size);
    (void)close(fd);
    return starts_like_pgn((pt_text){head, size});
}

/* A file on disk, and the set that it belongs to. */
typedef struct set_member {
    set_name name;
    uint64_t size;
    bool has_index;
    uint64_t index_id[2]; /* the device and the inode */
} set_member;

static bool find_set_of(const pt_file_set_kind *const *kinds, const char *path, set_member *member)
{
    *member = (set_member){.name = parse_set_name(kinds, path)};
    const set_name *name = &member->name;
    struct stat info;
    if (!name->kind || stat(path, &info) != 0)
        return false;
    if (!name->is_accessory && (!S_ISREG(info.st_mode) || is_pgn_file(path)))
        return false;
    member->size = (uint64_t)info.st_size;
    pt_buffer index = {0};
    member->has_index =
        find_set_file(name->base, name->kind->suffixes[0], &index) && stat(index.data, &info) == 0;
    pt_buffer_free(&index);
    member->index_id[0] = info.st_dev;
    member->index_id[1] = info.st_ino;
    return member->has_index || !name->is_accessory;
}

/* The bytes that tell one set from another. */
static pt_text set_identity(const set_member *member)
{
    return member->has_index ? (pt_text){(const char *)member->index_id, sizeof member->index_id}
                             : member->name.base;
}

static bool is_in_same_set(const pt_file_set_kind *const *kinds, const char *path,
                           const set_member *first, set_member *member)
{
    return find_set_of(kinds, path, member) && member->name.kind == first->name.kind &&
           pt_text_equal(set_identity(first), set_identity(member));
}

bool pt_are_in_one_set(const pt_file_set_kind *const *kinds, const char *a, const char *b)
{
    set_member first;
    set_member second;
    return find_set_of(kinds, a, &first) && is_in_same_set(kinds, b, &first, &second);
}

static pt_status open_on_disk(pt_set_file *file, pt_text base, const char *suffix, pt_error *error)
{
    pt_buffer path = {0};
    bool is_found = find_set_file(base, suffix, &path);
    file->name = path.data;
    if (!is_found)
        return path.failed ? pt_fail_memory(error) : PT_OK;
    file->fd = open_set_file(file->name);
    file->exists = file->fd >= 0;
    struct stat info;
    if (!file->exists || fstat(file->fd, &info) != 0)
        return pt_fail_system(error, errno, "open", file->name);
    if (!S_ISREG(info.st_mode))
        return pt_fail(error, PT_ERR_FORMAT, "%s: is not a regular file", file->name);
    file->size = (uint64_t)info.st_size;
    return PT_OK;
}

pt_status pt_set_finder_open(pt_set_finder *finder, const char *const *paths, size_t count,
                             size_t *used, pt_error *error)
{
    pt_set_finder_close(finder);
    pt_file_set *set = &finder->set;
    set_member first;
    *used = find_set_of(finder->kinds, paths[0], &first);
    if (!*used)
        return PT_END;
    set->stored_size = first.size;
    for (set_member next;
         *used < count && is_in_same_set(finder->kinds, paths[*used], &first, &next); ++*used)
        set->stored_size += next.size;

    bool is_new = false;
    if (!pt_map_insert(&finder->opened, set_identity(&first), &is_new))
        return pt_fail_memory(error);
    if (!is_new)
        return PT_END;
    set->kind = first.name.kind;
    for (size_t i = 0; i < PT_SET_MAX_FILES && set->kind->suffixes[i]; i++) {
        pt_status status =
            open_on_disk(&set->files[i], first.name.base, set->kind->suffixes[i], error);
        if (status != PT_OK)
            return status;
    }
    return complete_set(set, first.name.base, error);
}

/* Sets in archives */

typedef struct unpacked_set {
    const pt_file_set_kind *kind;
    pt_text base;
    struct {
        bool exists;
        uint64_t start, size; /* in the spill file */
    } files[PT_SET_MAX_FILES];
} unpacked_set;

/* Returns the set of NAME, which may be a new one, or NULL if memory ran out. */
static unpacked_set *unpacked_set_of(pt_set_finder *finder, const set_name *name)
{
    if (finder->unpacked.count == 0) {
        finder->unpacked.value_size = sizeof(unpacked_set);
        finder->spill = pt_spill_in(NULL, PT_SPILL_BLOCK);
    }
    pt_buffer key = {0};
    for (size_t i = 0; i < name->base.size; i++)
        pt_buffer_add_char(&key, pt_lower(name->base.data[i]));
    pt_buffer_add_string(&key, name->kind->suffixes[0]);
    bool is_new = false;
    unpacked_set *set =
        key.failed ? NULL : pt_map_insert(&finder->unpacked, pt_buffer_text(&key), &is_new);
    pt_buffer_free(&key);
    if (set && is_new)
        *set = (unpacked_set){.kind = name->kind,
                              .base = pt_arena_copy(&finder->unpacked.arena, name->base)};
    return finder->unpacked.arena.failed ? NULL : set;
}

static pt_status copy_to_spill(pt_stream *member, pt_spill *spill, pt_error *error)
{
    for (pt_text chunk; (chunk = pt_stream_chunk(member)).size;) {
        if (spill->size + chunk.size > (uint64_t)PT_SET_MAX_UNPACKED_GIB << 30)
            return pt_fail(error, PT_ERR_LIMIT,
                           "%s: the databases in the archive have more than %d GiB; extract them "
                           "first",
                           member->name, PT_SET_MAX_UNPACKED_GIB);
        pt_status status = pt_spill_write(spill, chunk, error);
        if (status != PT_OK)
            return status;
        pt_stream_skip(member, chunk.size);
    }
    return pt_stream_failure(member, error);
}

pt_status pt_set_finder_unpack(pt_set_finder *finder, pt_stream *member, pt_error *error)
{
    set_name name = parse_set_name(finder->kinds, member->name);
    if (!name.kind || starts_like_pgn(pt_stream_peek(member, PGN_START_SIZE)))
        return PT_END;
    /* The index may come later. Only the settings would be taken for text with games. */
    if (name.is_accessory)
        return pt_has_suffix(pt_text_of(member->name), ".ini") ? PT_OK : PT_END;
    unpacked_set *set = unpacked_set_of(finder, &name);
    if (!set)
        return pt_fail_memory(error);
    if (name.slot == PT_SET_MAX_FILES)
        return PT_OK;
    if (set->files[name.slot].exists)
        return pt_fail(error, PT_ERR_FORMAT, "%s: the archive has two files of this name",
                       member->name);
    uint64_t start = finder->spill.size;
    pt_status status = copy_to_spill(member, &finder->spill, error);
    set->files[name.slot].exists = true;
    set->files[name.slot].start = start;
    set->files[name.slot].size = finder->spill.size - start;
    return status;
}

static void drop_unpacked(pt_set_finder *finder)
{
    if (finder->unpacked.count)
        pt_spill_free(&finder->spill);
    pt_map_free(&finder->unpacked);
    finder->next_unpacked = 0;
}

pt_status pt_set_finder_open_unpacked(pt_set_finder *finder, pt_error *error)
{
    pt_set_finder_close(finder);
    pt_status status = finder->next_unpacked < finder->unpacked.count ? PT_OK : PT_END;
    if (status == PT_OK && finder->next_unpacked == 0)
        status = pt_spill_finish(&finder->spill, error);
    if (status != PT_OK) {
        drop_unpacked(finder);
        return status;
    }
    const unpacked_set *from = pt_map_value(&finder->unpacked, finder->next_unpacked++);
    finder->set.kind = from->kind;
    for (size_t i = 0; i < PT_SET_MAX_FILES; i++)
        finder->set.files[i] = (pt_set_file){.exists = from->files[i].exists,
                                             .size = from->files[i].size,
                                             .fd = finder->spill.fd,
                                             .start = from->files[i].start};
    return complete_set(&finder->set, from->base, error);
}

void pt_set_finder_close(pt_set_finder *finder)
{
    bool is_on_disk = finder->next_unpacked == 0;
    for (size_t i = 0; i < PT_SET_MAX_FILES; i++) {
        pt_set_file *file = &finder->set.files[i];
        if (file->exists && is_on_disk)
            (void)close(file->fd);
        free(file->name);
        pt_buffer_free(&file->window);
    }
    finder->set = (pt_file_set){0};
}

void pt_set_finder_free(pt_set_finder *finder)
{
    pt_set_finder_close(finder);
    drop_unpacked(finder);
    pt_map_free(&finder->opened);
}
