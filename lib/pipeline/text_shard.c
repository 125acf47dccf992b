#include "pipeline/text_shard.h"

enum {
    FIRST_WINDOW = 256 << 10,
    LARGEST_WINDOW = 3 * PT_MAX_GAME_SIZE
};

typedef struct shard_search {
    pt_source *source;
    const pt_format *format;
    char newline;
    pt_buffer window;
} shard_search;

/* Whether no further text can change the sync point at FOUND. */
static bool is_certain_sync_point(pt_text window, size_t found)
{
    pt_text after = pt_text_after(window, found);
    return found && (after.size > PT_MAX_GAME_SIZE ||
                     (after.size > FIRST_WINDOW / 2 && memchr(after.data, '{', after.size)));
}

/* Sets *PLACE to the first sync point after OFFSET, or else to a place past the end of the file.
 * It searches text that is not decoded, because decoding would change the offsets. */
static pt_status find_shard_boundary(shard_search *search, uint64_t offset, pt_text_place *place,
                                     pt_error *error)
{
    pt_buffer *window = &search->window;
    window->size = 0;
    *place = (pt_text_place){offset, 0};
    pt_status status = pt_source_seek(search->source, &place->offset, error);
    while (status == PT_OK) {
        size_t more = PT_MIN(PT_MAX(window->size, (size_t)FIRST_WINDOW), PT_MAX_GAME_SIZE / 4);
        size_t got = 0;
        char *room = pt_buffer_reserve(window, more + PT_PADDING);
        if (!room)
            return pt_fail_memory(error);
        status = pt_source_read_undecoded(search->source, room, more, &got, error);
        window->size += got;
        size_t found = search->format->first_sync_point(pt_buffer_text(window), search->newline);
        if (got < more || is_certain_sync_point(pt_buffer_text(window), found)) {
            place->skip = found ? place->skip + found : UINT64_MAX;
            break;
        }
        if (!found && window->size > LARGEST_WINDOW) {
            window->size -= PT_MAX_GAME_SIZE;
            memmove(window->data, window->data + PT_MAX_GAME_SIZE, window->size);
            place->skip += PT_MAX_GAME_SIZE;
        }
    }
    return status;
}

pt_status pt_text_shard_select(pt_source *source, const pt_format *format, char newline,
                               pt_shard shard, pt_error *error)
{
    shard_search search = {source, format, .newline = newline};
    uint64_t size = pt_source_size(source);
    uint64_t share = size / shard.parts;
    pt_text_place start = {0, 0};
    pt_text_place end = {size, 0};
    pt_status status = PT_OK;
    if (shard.part > 1)
        status = find_shard_boundary(&search, share * (shard.part - 1), &start, error);
    if (status == PT_OK && shard.part < shard.parts)
        status = find_shard_boundary(&search, share * shard.part, &end, error);
    pt_buffer_free(&search.window);
    return status == PT_OK ? pt_source_set_range(source, start, end, error) : status;
}
