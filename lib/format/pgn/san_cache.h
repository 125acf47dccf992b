/* A cache from the text of a move, such as "Nxf3+", to its parsed form, for the movetext fast path.
 *
 * The cache is an open-addressing hash table whose key is the token itself, loaded as one 64-bit
 * word. On a miss it calls the ordinary move parser, so the fast path needs no grammar of its own.
 * On a hit a move costs one lookup, with no branch that depends on how it is written. */
#ifndef PT_FORMAT_PGN_SAN_CACHE_H
#define PT_FORMAT_PGN_SAN_CACHE_H

#include "rules/fast_replay.h"

enum {
    PT_SAN_CACHE_BITS = 14,
    PT_SAN_CACHE_CAPACITY = 3 << (PT_SAN_CACHE_BITS - 2),
    PT_MAX_FAST_MOVES = 128,
    PT_CACHED_NUMBERS = 200,
    PT_SAN_TOKEN_LIMIT = 7 /* tokens are cut at this size, so only shorter ones are cached */
};

/* The first six bytes of a token, above the 16-bit index of its move. The index is 0 if the general
 * parser must read the token. An empty entry is 0. Entries are this small because the tokenizer
 * spends much of its time waiting for them. */
typedef uint64_t pt_san_cache_entry;

/* The text of a move number, "12." or "12...", in a form that one 64-bit compare can match. */
typedef struct pt_number_text {
    uint64_t bytes, mask;
    size_t size;
} pt_number_text;

typedef struct pt_san_cache {
    pt_san_cache_entry entries[(1 << PT_SAN_CACHE_BITS) + 1]; /* the last stays empty */
    size_t used;
    pt_fast_replay_fn *play;

    /* Indexed by IS_SPACED, and then by 2 * move number, plus 1 for Black. Entries past
     * PT_CACHED_NUMBERS are empty. */
    bool is_spaced; /* a space followed the last move number, so one is expected after the next */
    pt_number_text numbers[2][2 * PT_CACHED_NUMBERS + PT_MAX_FAST_MOVES];

    /* Stored in order of first use, so that the common moves share pages. The first is unused. */
    pt_fast_move moves[PT_SAN_CACHE_CAPACITY];
} pt_san_cache;

/* Returns NULL if memory ran out. Release the cache with free(). */
pt_san_cache *pt_san_cache_new(void);

/* Makes room for PT_MAX_FAST_MOVES more tokens, by emptying the cache if it is nearly full.
 * Pointers to cached moves stay valid until the next call. */
void pt_san_cache_reserve(pt_san_cache *cache);

/* A collision costs a mispredicted branch. This multiplier was found by a random search. It gives a
 * slot of its own to each SAN move that has no origin square and is followed by a space. */
#define PT_SAN_HASH UINT64_C(0x771ba1a10bf4e067)

/* The entry of TOKEN, or else the first empty one from its slot on. */
PT_HOT_INLINE pt_san_cache_entry *pt_san_cache_probe(pt_san_cache *cache, uint64_t token)
{
    pt_san_cache_entry *entry = &cache->entries[(token * PT_SAN_HASH) >> (64 - PT_SAN_CACHE_BITS)];
    while (PT_UNLIKELY((*entry ^ token << 16) > UINT16_MAX) && *entry)
        entry++;
    return entry;
}

/* The index in cache->moves for TOKEN, with the white space that ends it. It is 0 if the token is
 * new, or has more than five bytes, or is no move for the fast path. */
PT_HOT_INLINE size_t pt_san_cache_peek(pt_san_cache *cache, uint64_t token)
{
    return (uint16_t)*pt_san_cache_probe(cache, token);
}

/* Returns the move for TOKEN, which has SIZE bytes before the white space that ends it. Returns
 * NULL if the token is not a move that the fast path can play. */
const pt_fast_move *pt_san_cache_find(pt_san_cache *cache, uint64_t token, size_t size);

#endif
