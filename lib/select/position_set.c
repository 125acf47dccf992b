#include "select/position_set.h"

#include <stdlib.h>

bool pt_position_set_add(pt_position_set *set, const pt_position *pos, bool *added)
{
    if (!set->bloom)
        set->bloom = calloc(((size_t)1 << PT_POSITION_BLOOM_BITS) / 64, sizeof *set->bloom);
    pt_whole_position whole;
    if (!set->bloom || !pt_map_insert(&set->map, pt_position_pack_whole(pos, &whole), added))
        return false;
    size_t bit = pt_position_bloom_bit(pos);
    set->bloom[bit / 64] |= UINT64_C(1) << (bit % 64);
    return true;
}

size_t pt_position_set_find_packed(const pt_position_set *set, pt_text packed)
{
    const void *value = pt_map_find(&set->map, packed);
    return value ? pt_map_index(value) : PT_NOT_IN_SET;
}

void pt_position_set_free(pt_position_set *set)
{
    pt_map_free(&set->map);
    free(set->bloom);
    set->bloom = NULL;
}
