/* A set of game ids within one segment, as a bitmap. */
#ifndef PT_DB_ID_SET_H
#define PT_DB_ID_SET_H

#include "db/connection.h"

/* A zeroed struct is empty, and has room for no id. Its owner frees WORDS. */
typedef struct pt_id_set {
    uint64_t first; /* the id of bit 0 */
    pt_bitboard *words;
    size_t word_count, word_capacity;
} pt_id_set;

/* Empties SET, and makes room for the ids of SEGMENT. Returns pt_db_ok. */
bool pt_id_set_start(pt_id_set *set, pt_db *db, const pt_segment *segment);

/* For these two, SET must have room for ID. */
static inline void pt_id_set_add(pt_id_set *set, uint64_t id)
{
    set->words[(id - set->first) / 64] |= pt_bit((id - set->first) % 64);
}

static inline bool pt_id_set_has(const pt_id_set *set, uint64_t id)
{
    return set->words[(id - set->first) / 64] >> (id - set->first) % 64 & 1;
}

/* Returns the least id of SET that is above AFTER, or 0 if there is none. */
uint64_t pt_id_set_next(const pt_id_set *set, uint64_t after);

#endif
