/* A position packed into 36 bytes, as an exact key for hash tables and files. Unlike a Zobrist key,
 * it has no collisions. Databases store these bytes. */
#ifndef PT_RULES_PACKED_POSITION_H
#define PT_RULES_PACKED_POSITION_H

#include "base/bytes.h"
#include "rules/position.h"

/* Two packed positions have the same bytes exactly if pt_position_equal holds, except that the
 * pt_variant_state is left out. pt_position_pack_whole includes it. */
typedef struct pt_packed_position {
    char bytes[36];
} pt_packed_position;

PT_HOT_INLINE void pt_position_pack(const pt_position *pos, pt_packed_position *packed)
{
    const pt_role_planes planes = pt_planes_of(pos);
    char *to = packed->bytes;
    pt_store_le64(to, pos->by_color[PT_BLACK]);
    pt_store_le64(to + 8, planes.ones);
    pt_store_le64(to + 16, planes.twos);
    pt_store_le64(to + 24, planes.fours);
    to[32] = (char)(pos->castling & 0xff);
    to[33] = (char)(pos->castling >> 56);
    to[34] = (char)pt_en_passant_square(pos);
    to[35] = (char)(pos->turn | (unsigned)pt_variants[pos->variant].position_class << 1);
}

/* Unpacks what pt_position_pack has made. The move counters are not stored, and the variant is
 * Chess960 only if the castling rights require it. */
void pt_position_unpack(const pt_packed_position *packed, pt_position *pos);

static inline pt_text pt_packed_position_text(const pt_packed_position *packed)
{
    return (pt_text){packed->bytes, sizeof packed->bytes};
}

/* A packed position, followed by the pt_variant_state if the variant has one. It is only for use in
 * memory. */
typedef struct pt_whole_position {
    pt_packed_position packed;
    char state[sizeof(pt_variant_state)];
} pt_whole_position;

/* Returns the bytes of WHOLE that are in use. They are an exact key in every variant. */
PT_HOT_INLINE pt_text pt_position_pack_whole(const pt_position *pos, pt_whole_position *whole)
{
    pt_position_pack(pos, &whole->packed);
    if (!pt_has_variant_state(pos->variant))
        return pt_packed_position_text(&whole->packed);
    memcpy(whole->state, &pos->state, sizeof whole->state);
    return (pt_text){(const char *)whole, sizeof *whole};
}

#endif
