#include "select/position_set.h"

#include <stdlib.h>

/* The same bytes for just the positions that pt_position_equal holds the same. */
typedef struct identity {
    uint64_t words[7];
} identity;

static identity identity_of(const pt_position *pos)
{
    const pt_bitboard *role = pos->by_role;
    uint64_t state = pt_en_passant_square(pos) | (uint64_t)pos->turn << 8 |
                     (uint64_t)(pos->variant == PT_SHATRANJ) << 9;
    return (identity){{
        pos->by_color[PT_WHITE],
        pos->by_color[PT_BLACK],
        role[PT_PAWN] | role[PT_BISHOP] | role[PT_QUEEN],
        role[PT_KNIGHT] | role[PT_BISHOP] | role[PT_KING],
        role[PT_ROOK] | role[PT_QUEEN] | role[PT_KING],
        pos->castling,
        state,
    }};
}

bool pt_position_set_add(pt_position_set *set, const pt_position *pos, bool *added)
{
    if (!set->filter)
        set->filter = calloc(((size_t)1 << PT_POSITION_FILTER_BITS) / 64, sizeof *set->filter);
    identity key = identity_of(pos);
    if (!set->filter || !pt_map_insert(&set->map, (pt_text){(const char *)&key, sizeof key}, added))
        return false;
    size_t bit = pt_position_filter_bit(pos);
    set->filter[bit / 64] |= UINT64_C(1) << (bit % 64);
    return true;
}

size_t pt_position_set_look_up(const pt_position_set *set, const pt_position *pos)
{
    identity key = identity_of(pos);
    const void *value = pt_map_find(&set->map, (pt_text){(const char *)&key, sizeof key});
    return value ? pt_map_index(value) : PT_NOT_IN_SET;
}

void pt_position_set_free(pt_position_set *set)
{
    pt_map_free(&set->map);
    free(set->filter);
    set->filter = NULL;
}
