/* A cache from the text of a move, such as "Nxf3+", to its parsed form, for the movetext fast path.
 *
 * The cache is an open-addressing hash table whose key is the token itself, loaded as one 64-bit
 * word. On a miss it calls the ordinary move parser, so the fast path needs no grammar of its own.
 * On a hit a move costs one lookup, with no branch that depends on how it is written. */
#ifndef PT_FORMAT_PGN_SAN_CACHE_H
#define PT_FORMAT_PGN_SAN_CACHE_H

#include "base/hash.h"
#include "rules/fast_replay.h"

enum {
    PT_SAN_CACHE_BITS = 14,
    PT_SAN_CACHE_CAPACITY = 3 << (PT_SAN_CACHE_BITS - 2),
    PT_MAX_FAST_MOVES = 128,
    PT_CACHED_NUMBERS = 200,
    PT_SAN_TOKEN_LIMIT = 7 /* tokens are cut at this size, so only shorter ones are cached */
};

typedef struct pt_san_cache_entry {
    uint64_t token;           /* its bytes, and the white space that ended it */
    const pt_fast_move *move; /* NULL if the general parser must read this token */
} pt_san_cache_entry;

/* The text of a move number, "12." or "12...", in a form that one 64-bit compare can match. */
typedef struct pt_number_text {
    uint64_t bytes, mask;
    size_t size;
} pt_number_text;

typedef struct pt_san_cache {
    pt_san_cache_entry entries[1 << PT_SAN_CACHE_BITS];
    size_t used;
    pt_fast_replay_fn *play;

    /* Indexed by 2 * move number, plus 1 for Black. Entries past PT_CACHED_NUMBERS are empty. */
    pt_number_text numbers[2 * PT_CACHED_NUMBERS + PT_MAX_FAST_MOVES];

    /* Stored in order of first use, so that the common moves share cache lines. */
    pt_fast_move moves[PT_SAN_CACHE_CAPACITY];
} pt_san_cache;

/* Returns NULL if memory ran out. Release the cache with free(). */
pt_san_cache *pt_san_cache_new(void);

/* Makes room for PT_MAX_FAST_MOVES more tokens, by emptying the cache if it is nearly full.
 * Pointers to cached moves stay valid until the next call. */
void pt_san_cache_reserve(pt_san_cache *cache);

PT_HOT_INLINE size_t pt_san_cache_slot(uint64_t token)
{
    return (size_t)((token * PT_GOLDEN) >> (64 - PT_SAN_CACHE_BITS));
}

/* The slow part of pt_san_cache_find: linear probing, and parsing on a miss. */
const pt_fast_move *pt_san_cache_probe(pt_san_cache *cache, uint64_t token, size_t size);

/* Returns the move for TOKEN, which has SIZE bytes before the white space that ends it. Returns
 * NULL if the token is not a move that the fast path can play. */
PT_HOT_INLINE const pt_fast_move *pt_san_cache_find(pt_san_cache *cache, uint64_t token,
                                                    size_t size)
{
    const pt_san_cache_entry *first = &cache->entries[pt_san_cache_slot(token)];
    return PT_LIKELY(first->token == token) ? first->move : pt_san_cache_probe(cache, token, size);
}

#endif
