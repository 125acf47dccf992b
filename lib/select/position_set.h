/* A set of positions, made for lookups at every ply that nearly always fail. A Bloom filter with
 * one hash of the occupied squares rejects most positions before the hash table is consulted. */
#ifndef PT_SELECT_POSITION_SET_H
#define PT_SELECT_POSITION_SET_H

#include "base/hash.h"
#include "base/hash_map.h"
#include "rules/packed_position.h"

enum {
    PT_POSITION_BLOOM_BITS = 17
};

/* All zeros is an empty set. Positions are numbered from 0 as they are added. */
typedef struct pt_position_set {
    pt_map map;
    uint64_t *bloom; /* indexed by pt_position_bloom_bit */
} pt_position_set;

#define PT_NOT_IN_SET SIZE_MAX

/* Sets *ADDED to whether POS is new; ADDED may be NULL. Returns false if memory ran out. */
bool pt_position_set_add(pt_position_set *set, const pt_position *pos, bool *added);

void pt_position_set_free(pt_position_set *set);

PT_HOT_INLINE size_t pt_position_bloom_bit(const pt_position *pos)
{
    uint64_t white = pos->by_color[PT_WHITE] * PT_GOLDEN;
    uint64_t black = __builtin_bswap64(pos->by_color[PT_BLACK]) * UINT64_C(0xbf58476d1ce4e5b9);
    return (size_t)((white + black) >> (64 - PT_POSITION_BLOOM_BITS));
}

/* Tests the Bloom filter. False means that POS is not in SET; true means that it probably is. */
PT_HOT_INLINE bool pt_position_set_may_contain(const pt_position_set *set, const pt_position *pos)
{
    size_t bit = pt_position_bloom_bit(pos);
    return set->bloom && ((set->bloom[bit / 64] >> (bit % 64)) & 1);
}

/* These two return the number of a position, or PT_NOT_IN_SET. PACKED is what
 * pt_position_pack_whole returns. */
size_t pt_position_set_find_packed(const pt_position_set *set, pt_text packed);

PT_HOT_INLINE size_t pt_position_set_find(const pt_position_set *set, const pt_position *pos)
{
    if (PT_LIKELY(!pt_position_set_may_contain(set, pos)))
        return PT_NOT_IN_SET;
    pt_whole_position whole;
    return pt_position_set_find_packed(set, pt_position_pack_whole(pos, &whole));
}

#endif
