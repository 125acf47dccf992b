/* What the fast path of the movetext reader remembers. It has no grammar of its own: each word that
 * it has met is mapped to what pt_move_spec_take made of it, so a move costs one lookup and no
 * branch on its spelling. */
#ifndef PT_FORMAT_PGN_SAN_CACHE_H
#define PT_FORMAT_PGN_SAN_CACHE_H

#include "base/hash.h"
#include "rules/fast_replay.h"

enum {
    PT_SAN_CACHE_BITS = 14,
    PT_SAN_CACHE_CAPACITY = 3 << (PT_SAN_CACHE_BITS - 2),
    PT_MAX_FAST_MOVES = 128,
    PT_CACHED_NUMBERS = 200,
    PT_SAN_TOKEN_LIMIT = 7 /* a word is cut off here, so one of this size counts as no plain move */
};

typedef struct pt_san_cache_entry {
    uint64_t token;           /* its bytes, and the blank that ended it */
    const pt_fast_move *move; /* NULL if it is no plain move */
} pt_san_cache_entry;

/* "12." or "12...", to be compared with eight bytes of text at once. */
typedef struct pt_number_text {
    uint64_t bytes, mask;
    size_t size;
} pt_number_text;

typedef struct pt_san_cache {
    pt_san_cache_entry entries[1 << PT_SAN_CACHE_BITS];
    size_t used;
    pt_fast_replay_fn *play;

    /* By twice the number, and one more for Black. Those past the usual ones are empty. */
    pt_number_text numbers[2 * PT_CACHED_NUMBERS + PT_MAX_FAST_MOVES];

    /* In the order in which they were met, so that the common ones lie together. */
    pt_fast_move moves[PT_SAN_CACHE_CAPACITY];
} pt_san_cache;

/* NULL if memory ran out. It is released with free. */
pt_san_cache *pt_san_cache_new(void);

/* Makes room for the words of a run. Entries stay where they are until the next call. */
void pt_san_cache_reserve(pt_san_cache *memo);

PT_HOT_INLINE size_t pt_san_cache_slot(uint64_t word)
{
    return (size_t)((word * PT_GOLDEN) >> (64 - PT_SAN_CACHE_BITS));
}

const pt_fast_move *pt_san_cache_probe(pt_san_cache *memo, uint64_t word, size_t size);

/* The clue of WORD, which has SIZE bytes before the one that ended it; or NULL. */
PT_HOT_INLINE const pt_fast_move *pt_san_cache_find(pt_san_cache *memo, uint64_t word, size_t size)
{
    const pt_san_cache_entry *first = &memo->entries[pt_san_cache_slot(word)];
    return PT_LIKELY(first->token == word) ? first->move : pt_san_cache_probe(memo, word, size);
}

#endif
