#include "select/position_set.h"

#include <stdlib.h>

bool pt_position_set_add(pt_position_set *set, const pt_position *pos, bool *added)
{
    if (!set->filter)
        set->filter = calloc(((size_t)1 << PT_POSITION_FILTER_BITS) / 64, sizeof *set->filter);
    pt_stamp stamp;
    pt_stamp_of(pos, &stamp);
    if (!set->filter || !pt_map_insert(&set->map, pt_stamp_text(&stamp), added))
        return false;
    size_t bit = pt_position_filter_bit(pos);
    set->filter[bit / 64] |= UINT64_C(1) << (bit % 64);
    return true;
}

size_t pt_position_set_look_up(const pt_position_set *set, const pt_stamp *stamp)
{
    const void *value = pt_map_find(&set->map, pt_stamp_text(stamp));
    return value ? pt_map_index(value) : PT_NOT_IN_SET;
}

void pt_position_set_free(pt_position_set *set)
{
    pt_map_free(&set->map);
    free(set->filter);
    set->filter = NULL;
}
