/* A hash table from byte strings to values of a fixed size. It remembers the order of insertion. */
#ifndef PT_BASE_HASH_MAP_H
#define PT_BASE_HASH_MAP_H

#include "base/arena.h"

/* All zeros is an empty set, whose values have no bytes; PT_MAP_OF gives an empty map. Keys are
 * copied. Keys and values never move, and values are aligned to 8 bytes. */
typedef struct pt_map {
    size_t value_size;
    size_t count;
    struct pt_map_entry **entries;
    size_t entry_capacity;
    struct pt_map_slot *slots;
    size_t slot_count;
    pt_arena arena;
} pt_map;

#define PT_MAP_OF(type) ((pt_map){.value_size = sizeof(type)})

/* The value of KEY, or NULL. */
void *pt_map_find(const pt_map *map, pt_text key);

/* Returns the value of KEY. A new key gets a value of all zeros and sets *ADDED, which may be
 * NULL. Returns NULL and changes nothing when memory runs out or the map has 2^30 keys. */
void *pt_map_insert(pt_map *map, pt_text key, bool *added);

/* As pt_map_insert, with a HASH that the caller has made, perhaps on another thread. All keys of a
 * map must get their hashes in the same way, and pt_map_find works only if that is pt_hash with the
 * seed 0. */
void *pt_map_insert_hashed(pt_map *map, pt_text key, uint64_t hash, bool *added);

/* A lookup in a large map waits for two loads from memory: the slot, and then the entry. A caller
 * with many keys saves most of that time if it prefetches all slots, and then all entries. */
typedef enum pt_prefetch {
    PT_PREFETCH_SLOT,
    PT_PREFETCH_ENTRY
} pt_prefetch;
void pt_map_prefetch(const pt_map *map, uint64_t hash, pt_prefetch what);

/* The key and the value that were inserted INDEXth, from 0 to COUNT - 1. */
pt_text pt_map_key(const pt_map *map, size_t index);
void *pt_map_value(const pt_map *map, size_t index);

/* The INDEX of a VALUE that a map has handed out. */
size_t pt_map_index(const void *value);

/* The bytes that the map has allocated. */
size_t pt_map_memory(const pt_map *map);

/* Both leave the map empty and usable. Clearing keeps the tables for the next keys. */
void pt_map_clear(pt_map *map);
void pt_map_free(pt_map *map);

#endif
