#include "base/hash_map.h"

#include <stdalign.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/hash.h"

enum {
    FEWEST_SLOTS = 16,
    MOST_KEYS = 1 << 30
};

typedef struct pt_map_entry {
    uint32_t key_size;
    uint32_t index;
    alignas(8) char bytes[]; /* the value, then the key */
} entry;

/* The table uses open addressing with linear probing. Each slot stores the hash, so that a
 * failed lookup and a resize do not have to read the keys. */
typedef struct pt_map_slot {
    uint64_t hash;
    entry *entry; /* NULL if the slot is free */
} slot;

static pt_text key_of(const pt_map *map, const entry *found)
{
    return (pt_text){found->bytes + map->value_size, found->key_size};
}

pt_text pt_map_key(const pt_map *map, size_t index)
{
    return key_of(map, map->entries[index]);
}

void *pt_map_value(const pt_map *map, size_t index)
{
    return map->entries[index]->bytes;
}

size_t pt_map_index(const void *value)
{
    const void *start = (const char *)value - offsetof(entry, bytes);
    return ((const entry *)start)->index;
}

/* The slot of KEY, or the free one where it belongs. */
static slot *probe(const pt_map *map, pt_text key, uint64_t hash)
{
    for (size_t i = (size_t)hash;; i++) {
        slot *place = &map->slots[i & (map->slot_count - 1)];
        if (!place->entry || (place->hash == hash && pt_text_equal(key_of(map, place->entry), key)))
            return place;
    }
}

void *pt_map_find(const pt_map *map, pt_text key)
{
    if (map->count == 0)
        return NULL;
    const slot *place = probe(map, key, pt_hash(key, 0));
    return place->entry ? place->entry->bytes : NULL;
}

static bool double_slots(pt_map *map)
{
    size_t count = map->slot_count ? map->slot_count * 2 : FEWEST_SLOTS;
    slot *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t old = 0; old < map->slot_count; old++) {
        if (!map->slots[old].entry)
            continue;
        size_t i = (size_t)map->slots[old].hash;
        while (slots[i & (count - 1)].entry)
            i++;
        slots[i & (count - 1)] = map->slots[old];
    }
    free(map->slots);
    map->slots = slots;
    map->slot_count = count;
    return true;
}

static bool append_entry(pt_map *map, pt_text key)
{
    if (key.size >= UINT32_MAX || map->count == MOST_KEYS ||
        !PT_RESERVE(map->entries, map->entry_capacity, map->count + 1))
        return false;
    size_t size = sizeof(entry) + map->value_size + key.size;
    entry *fresh = pt_arena_alloc_aligned(&map->arena, size, alignof(entry));
    if (!fresh)
        return false;
    fresh->key_size = (uint32_t)key.size;
    fresh->index = (uint32_t)map->count;
    memset(fresh->bytes, 0, map->value_size);
    if (key.size)
        memcpy(fresh->bytes + map->value_size, key.data, key.size);
    map->entries[map->count++] = fresh;
    return true;
}

void *pt_map_insert_hashed(pt_map *map, pt_text key, uint64_t hash, bool *added)
{
    if (added)
        *added = false;
    if (map->count >= map->slot_count / 4 * 3 && !double_slots(map))
        return NULL;
    slot *place = probe(map, key, hash);
    if (!place->entry) {
        if (!append_entry(map, key))
            return NULL;
        *place = (slot){hash, map->entries[map->count - 1]};
        if (added)
            *added = true;
    }
    return place->entry->bytes;
}

void *pt_map_insert(pt_map *map, pt_text key, bool *added)
{
    return pt_map_insert_hashed(map, key, pt_hash(key, 0), added);
}

void pt_map_prefetch(const pt_map *map, uint64_t hash, pt_prefetch what)
{
    if (map->slot_count == 0)
        return;
    size_t mask = map->slot_count - 1;
    size_t i = (size_t)hash;
    if (what == PT_PREFETCH_SLOT) {
        __builtin_prefetch(&map->slots[i & mask]);
        return;
    }
    while (map->slots[i & mask].hash != hash && map->slots[i & mask].entry)
        i++;
    const entry *found = map->slots[i & mask].entry;
    if (found) {
        __builtin_prefetch(found);
        __builtin_prefetch(found->bytes + map->value_size);
    }
}

size_t pt_map_memory(const pt_map *map)
{
    return map->arena.memory + map->entry_capacity * sizeof(entry *) +
           map->slot_count * sizeof(slot);
}

void pt_map_clear(pt_map *map)
{
    if (map->count)
        memset(map->slots, 0, map->slot_count * sizeof(slot));
    map->count = 0;
    pt_arena_reset(&map->arena);
}

void pt_map_free(pt_map *map)
{
    free(map->entries);
    free(map->slots);
    pt_arena_free(&map->arena);
    *map = (pt_map){.value_size = map->value_size};
}
