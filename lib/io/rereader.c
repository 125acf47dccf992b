/* The orders are grouped by the chunk of a file in which they start, and each group takes one read.
 * A read for each stretch would cost more than all else that is done to a game. */
#include "io/rereader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/radix.h"
#include "io/kind.h"

enum {
    CHUNK_BITS = 17,
    INDEX_BITS = 32, /* of a ticket, which has the number of an order's chunk above its index */
    PREFETCH_DISTANCE = 8
};

typedef struct held_file {
    const char *path;
    int fd;
    uint64_t place; /* of its first byte, which starts a chunk */
    uint64_t inode, size;
    struct timespec changed; /* these three as it was opened */
} held_file;

typedef struct order {
    pt_stretch stretch;
    size_t at;
} order;

_Static_assert(sizeof(order) + 2 * sizeof(uint64_t) <= PT_ORDER_MEMORY, "with its tickets");

struct pt_rereader {
    unsigned chunk_number_bits;
    order *orders;
    uint64_t *tickets; /* one for each order, and as many again to sort them */
    size_t order_count, order_capacity, ticket_capacity;
    char chunk[(1 << CHUNK_BITS) + PT_LONGEST_STRETCH];
    size_t file_count;
    held_file files[];
};

/* Nothing is opened yet, since that would disturb a named pipe. */
static bool have_size_between(const char *const *paths, size_t count, uint64_t least, uint64_t most)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        struct stat info;
        if (strcmp(paths[i], "-") == 0 || stat(paths[i], &info) != 0 || !S_ISREG(info.st_mode))
            return false;
        total += (uint64_t)info.st_size;
    }
    return total > least && total <= most;
}

static bool hold(pt_rereader *rereader, const char *path, uint64_t *place)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    held_file *file = &rereader->files[rereader->file_count++];
    *file = (held_file){.path = path, .fd = fd, .place = *place};
    struct stat info;
    if (fstat(fd, &info) != 0)
        return false;
    file->inode = info.st_ino;
    file->changed = info.st_ctim;
    file->size = (uint64_t)info.st_size;
    *place += ((file->size >> CHUNK_BITS) + 1) << CHUNK_BITS;
    const pt_text head = {rereader->chunk, (size_t)PT_MIN(file->size, PT_KIND_HEAD)};
    if (pt_file_read_at(fd, rereader->chunk, head.size, 0) != 0)
        return false;
    pt_kind kind = pt_kind_of(head, pt_text_of(path), false);
    return file->inode && kind.class == PT_KIND_TEXT && !kind.encoding;
}

pt_rereader *pt_rereader_open(const char *const *paths, size_t count, uint64_t least, uint64_t most)
{
    if ((intmax_t)count > sysconf(_SC_OPEN_MAX) / 4 ||
        !have_size_between(paths, count, least, most))
        return NULL;
    pt_rereader *rereader = calloc(1, sizeof *rereader + count * sizeof(held_file));
    uint64_t place = 0;
    bool is_fit = rereader != NULL;
    for (size_t i = 0; is_fit && i < count; i++)
        is_fit = hold(rereader, paths[i], &place);
    if (!is_fit || place >> CHUNK_BITS >> (64 - INDEX_BITS)) {
        pt_rereader_close(rereader);
        return NULL;
    }
    rereader->chunk_number_bits = pt_log2(place >> CHUNK_BITS) + 1;
    return rereader;
}

static uint64_t stir(uint64_t lane, const char *word)
{
    lane = (lane ^ pt_load_le64(word)) * PT_GOLDEN;
    return lane ^ lane >> 32;
}

/* Four short lanes take half the time of pt_hash, whose values must not change. */
static uint32_t checksum_of(pt_text text)
{
    uint64_t a = 0;
    uint64_t b = 0;
    uint64_t c = 0;
    uint64_t d = 0;
    for (size_t at = 0; at < text.size; at += PT_SHORTEST_STRETCH) {
        const char *words = text.data + PT_MIN(at, text.size - PT_SHORTEST_STRETCH);
        a = stir(a, words);
        b = stir(b, words + 8);
        c = stir(c, words + 16);
        d = stir(d, words + 24);
    }
    return (uint32_t)pt_mix(pt_hash_add(a, b) - pt_hash_add(c, ~d));
}

bool pt_rereader_describe(const pt_rereader *rereader, pt_file_place place, pt_text text,
                          pt_stretch *stretch)
{
    const held_file *held = &rereader->files[place.input];
    if (place.inode != held->inode || text.size < PT_SHORTEST_STRETCH ||
        text.size > PT_LONGEST_STRETCH || place.offset + text.size > held->size)
        return false;
    *stretch = (pt_stretch){held->place + place.offset, (uint32_t)text.size, checksum_of(text)};
    return true;
}

pt_status pt_rereader_order(pt_rereader *rereader, pt_stretch stretch, size_t at, pt_error *error)
{
    size_t index = rereader->order_count;
    if ((uint64_t)index >> INDEX_BITS ||
        !PT_RESERVE(rereader->orders, rereader->order_capacity, index + 1) ||
        !PT_RESERVE(rereader->tickets, rereader->ticket_capacity, 2 * (index + 1)))
        return pt_fail_memory(error);
    rereader->orders[index] = (order){stretch, at};
    rereader->tickets[index] =
        stretch.place >> CHUNK_BITS << (64 - rereader->chunk_number_bits) | index;
    rereader->order_count++;
    return PT_OK;
}

static const order *order_of(const pt_rereader *rereader, uint64_t ticket)
{
    return &rereader->orders[(uint32_t)ticket];
}

static pt_status fail_changed(const held_file *file, pt_error *error)
{
    return pt_fail(error, PT_ERR_IO, "%s: was changed while it was being read", file->path);
}

static bool is_untouched(const held_file *file)
{
    struct stat now;
    return fstat(file->fd, &now) == 0 && (uint64_t)now.st_size == file->size &&
           now.st_ctim.tv_sec == file->changed.tv_sec &&
           now.st_ctim.tv_nsec == file->changed.tv_nsec;
}

/* Fills the orders of COUNT TICKETS, which start in one chunk of FILE. */
static pt_status fill_group(pt_rereader *rereader, const held_file *file, const uint64_t *tickets,
                            size_t count, char *text, pt_error *error)
{
    uint64_t start = UINT64_MAX;
    uint64_t end = 0;
    for (size_t i = 0; i < count; i++) {
        pt_stretch stretch = order_of(rereader, tickets[i])->stretch;
        start = PT_MIN(start, stretch.place);
        end = PT_MAX(end, stretch.place + stretch.size);
    }
    int errnum =
        pt_file_read_at(file->fd, rereader->chunk, (size_t)(end - start), start - file->place);
    /* A file that was touched may only have grown, which the checksums tell. */
    bool is_suspect = !is_untouched(file);
    if (errnum)
        return is_suspect ? fail_changed(file, error)
                          : pt_fail_system(error, errnum, "read", file->path);
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count) {
            const order *later = order_of(rereader, tickets[i + PREFETCH_DISTANCE]);
            for (size_t line = 0; line < later->stretch.size; line += PT_CACHE_LINE)
                __builtin_prefetch(text + later->at + line, 1);
        }
        const order *next = order_of(rereader, tickets[i]);
        const pt_text found = {rereader->chunk + (next->stretch.place - start), next->stretch.size};
        if (is_suspect && checksum_of(found) != next->stretch.checksum)
            return fail_changed(file, error);
        memcpy(text + next->at, found.data, found.size);
    }
    return PT_OK;
}

pt_status pt_rereader_fill(pt_rereader *rereader, char *text, pt_error *error)
{
    size_t count = rereader->order_count;
    if (count == 0)
        return PT_OK;
    rereader->order_count = 0;
    const uint64_t *tickets = pt_radix_sort(rereader->tickets, rereader->tickets + count, count,
                                            rereader->chunk_number_bits);
    const held_file *file = rereader->files;
    pt_status status = PT_OK;
    for (size_t first = 0, end = 0; status == PT_OK && first < count; first = end) {
        while (end < count && tickets[end] >> INDEX_BITS == tickets[first] >> INDEX_BITS)
            end++;
        while (order_of(rereader, tickets[first])->stretch.place >= file->place + file->size)
            file++;
        status = fill_group(rereader, file, tickets + first, end - first, text, error);
    }
    return status;
}

void pt_rereader_close(pt_rereader *rereader)
{
    if (!rereader)
        return;
    for (size_t i = 0; i < rereader->file_count; i++)
        (void)close(rereader->files[i].fd);
    free(rereader->orders);
    free(rereader->tickets);
    free(rereader);
}
