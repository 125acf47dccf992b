#include "format/scid/names.h"

#include <stdlib.h>

#include "base/bytes.h"

static const pt_text sn4_signature = PT_TEXT_INIT("Scid.sn\0");

/* The kinds of name, in the order of the file, and how many of each si4 can hold. */
static const struct {
    const char *plural;
    size_t limit;
} name_kinds[PT_SCID_NAME_KINDS] = {
    {"players", (1 << 20) - 1},
    {"events", (1 << 19) - 1},
    {"sites", (1 << 19) - 1},
    {"rounds", (1 << 18) - 1},
};

static const uint8_t kind_of_tag[PT_SCID_NAME_TAGS] = {
    [PT_SCID_EVENT] = 1, [PT_SCID_SITE] = 2, [PT_SCID_ROUND] = 3};

enum {
    MAX_THREE_BYTES = (1 << 24) - 1,
    MAX_SN5_NAME = 4096 /* Scid writes less; a longer name would be copied for each game */
};

/* In sn4, an id and a count of uses take only the bytes that the largest one needs. */
static unsigned id_size(size_t names)
{
    return names >> 16 ? 3 : 2;
}

static unsigned uses_size(uint32_t most_uses)
{
    return most_uses >> 8 ? id_size(most_uses) : 1;
}

static uint32_t take_number(pt_cursor *bytes, unsigned size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | pt_cursor_byte(bytes);
    return value;
}

/* Returns false if memory ran out. */
static bool store_name(pt_scid_names *names, size_t kind, size_t id, pt_text name)
{
    struct pt_scid_name_list *list = &names->lists[kind];
    if (!PT_RESERVE(list->items, list->capacity, id + 1))
        return false;
    while (list->count <= id)
        list->items[list->count++] = (pt_text){NULL, 0};
    names->scratch.size = 0;
    pt_field_decode(&names->decoder, name, &names->scratch);
    name = pt_buffer_text(&names->scratch);
    list->items[id] = name.size ? pt_arena_copy(&names->arena, name) : PT_TEXT("");
    return !names->arena.failed && !names->scratch.failed;
}

/* Each name but the first is stored without the prefix that it shares with the one before. Damage
 * makes BYTES fail. Returns false if memory ran out. */
static bool read_sn4_list(pt_scid_names *names, size_t kind, pt_cursor *bytes, uint32_t count,
                          uint32_t most_uses)
{
    const struct pt_scid_name_list *list = &names->lists[kind];
    char name[PT_SCID_MAX_VALUE];
    size_t last_size = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = take_number(bytes, id_size(count));
        take_number(bytes, uses_size(most_uses));
        size_t size = pt_cursor_byte(bytes);
        size_t shared = i ? pt_cursor_byte(bytes) : 0;
        if (shared > PT_MIN(size, last_size) || id >= count || id > name_kinds[kind].limit ||
            (id < list->count && list->items[id].data))
            pt_cursor_fail(bytes);
        pt_text rest = pt_cursor_bytes(bytes, size - shared);
        if (bytes->failed)
            break;
        memcpy(name + shared, rest.data, rest.size);
        last_size = size;
        if (!store_name(names, kind, id, (pt_text){name, size}))
            return false;
    }
    return true;
}

pt_status pt_sn4_read(pt_scid_names *names, pt_text bytes)
{
    if (!pt_text_has_prefix(bytes, sn4_signature))
        return PT_ERR_FORMAT;
    pt_cursor cursor = pt_cursor_of(pt_text_after(bytes, sn4_signature.size));
    take_number(&cursor, 4); /* a time stamp */
    uint32_t counts[PT_SCID_NAME_KINDS];
    uint32_t most_uses[PT_SCID_NAME_KINDS];
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        counts[kind] = take_number(&cursor, 3);
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        most_uses[kind] = take_number(&cursor, 3);
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        if (!read_sn4_list(names, kind, &cursor, counts[kind], most_uses[kind]))
            return PT_ERR_MEMORY;
    return PT_OK;
}

/* A varint with the size and the kind comes before each name. One more kind is for the settings of
 * the database. */
pt_status pt_sn5_read(pt_scid_names *names, pt_text bytes)
{
    for (pt_cursor cursor = pt_cursor_of(bytes); cursor.rest.size;) {
        uint64_t head = pt_cursor_varint(&cursor);
        size_t kind = head & 7;
        pt_text name = pt_cursor_bytes(&cursor, head >> 3);
        if (kind == PT_SCID_NAME_KINDS)
            continue;
        if (cursor.failed || kind > PT_SCID_NAME_KINDS || name.size > MAX_SN5_NAME)
            break;
        if (!store_name(names, kind, names->lists[kind].count, name))
            return PT_ERR_MEMORY;
    }
    return PT_OK;
}

pt_text pt_scid_name(const pt_scid_names *names, size_t tag, uint32_t id)
{
    const struct pt_scid_name_list *list = &names->lists[kind_of_tag[tag]];
    return id < list->count ? list->items[id] : (pt_text){NULL, 0};
}

void pt_scid_names_free(pt_scid_names *names)
{
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        free(names->lists[kind].items);
    pt_arena_free(&names->arena);
    pt_buffer_free(&names->scratch);
    pt_field_decoder_close(&names->decoder);
}

pt_status pt_sn4_add(pt_sn4_writer *writer, size_t tag, pt_text name, uint32_t *id, pt_error *error)
{
    size_t kind = kind_of_tag[tag];
    pt_map *map = &writer->uses[kind];
    map->value_size = sizeof(uint32_t);
    uint32_t *uses = pt_map_insert(map, name, NULL);
    if (!uses)
        return pt_fail_memory(error);
    if (map->count > name_kinds[kind].limit)
        return pt_fail(error, PT_ERR_LIMIT,
                       "an si4 database holds at most %zu different %s; divide the games with "
                       "partie split",
                       name_kinds[kind].limit, name_kinds[kind].plural);
    *uses += *uses < MAX_THREE_BYTES;
    *id = (uint32_t)pt_map_index(uses);
    return PT_OK;
}

typedef struct numbered_name {
    pt_text text;
    uint32_t id;
} numbered_name;

static size_t shared_prefix(pt_text a, pt_text b)
{
    size_t size = 0;
    while (size < a.size && size < b.size && a.data[size] == b.data[size])
        size++;
    return size;
}

/* Scid needs its own order, in which the first byte is unsigned and the others are signed. */
static int sort_value(pt_text name, size_t at)
{
    int byte = at < name.size ? (uint8_t)name.data[at] : 0;
    return at && byte >= 128 ? byte - 256 : byte;
}

static int compare_names(const void *first, const void *second)
{
    pt_text a = ((const numbered_name *)first)->text;
    pt_text b = ((const numbered_name *)second)->text;
    size_t at = shared_prefix(a, b);
    return sort_value(a, at) - sort_value(b, at);
}

static uint32_t uses_of(const pt_map *map, size_t id)
{
    return *(const uint32_t *)pt_map_value(map, id);
}

static uint32_t most_uses_in(const pt_map *map)
{
    uint32_t most = 0;
    for (size_t id = 0; id < map->count; id++)
        most = PT_MAX(most, uses_of(map, id));
    return most;
}

static void write_sn4_list(const pt_map *map, pt_buffer *out)
{
    numbered_name *sorted = calloc(map->count + 1, sizeof *sorted);
    if (!sorted) {
        out->failed = true;
        return;
    }
    for (uint32_t id = 0; id < map->count; id++)
        sorted[id] = (numbered_name){pt_map_key(map, id), id};
    qsort(sorted, map->count, sizeof *sorted, compare_names);
    uint32_t most_uses = most_uses_in(map);
    for (size_t i = 0; i < map->count; i++) {
        pt_text name = sorted[i].text;
        size_t shared = i ? shared_prefix(name, sorted[i - 1].text) : 0;
        pt_si4_add_number(out, sorted[i].id, id_size(map->count));
        pt_si4_add_number(out, uses_of(map, sorted[i].id), uses_size(most_uses));
        pt_si4_add_number(out, name.size, 1);
        if (i)
            pt_si4_add_number(out, shared, 1);
        pt_buffer_add_text(out, pt_text_after(name, shared));
    }
    free(sorted);
}

void pt_sn4_write(const pt_sn4_writer *writer, pt_buffer *out)
{
    pt_buffer_add_text(out, sn4_signature);
    pt_si4_add_number(out, 0, 4);
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        pt_si4_add_number(out, writer->uses[kind].count, 3);
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        pt_si4_add_number(out, most_uses_in(&writer->uses[kind]), 3);
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        write_sn4_list(&writer->uses[kind], out);
}

void pt_sn4_writer_free(pt_sn4_writer *writer)
{
    for (size_t kind = 0; kind < PT_SCID_NAME_KINDS; kind++)
        pt_map_free(&writer->uses[kind]);
}
