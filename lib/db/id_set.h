/* A set of game ids within one segment, as a bitmap. A second level tells which words were used, so
 * a set with few ids is quick to read and to empty, also in a large segment. */
#ifndef PT_DB_ID_SET_H
#define PT_DB_ID_SET_H

#include "db/connection.h"

/* A zeroed struct is empty, and has room for no id. Its owner frees WORDS, and may clear its bits.
 */
typedef struct pt_id_set {
    uint64_t first; /* the id of bit 0 */
    pt_bitboard *words;
    size_t word_count, word_capacity;
    pt_bitboard *used; /* a bit for each word that may not be 0; in the memory of WORDS */
} pt_id_set;

/* Empties SET, and makes room for the ids of SEGMENT. Returns pt_db_ok. */
bool pt_id_set_start(pt_id_set *set, pt_db *db, const pt_segment *segment);

/* For these two, SET must have room for ID. */
static inline void pt_id_set_add(pt_id_set *set, uint64_t id)
{
    uint64_t word = (id - set->first) / 64;
    set->words[word] |= pt_bit((id - set->first) % 64);
    set->used[word / 64] |= pt_bit(word % 64);
}

static inline bool pt_id_set_has(const pt_id_set *set, uint64_t id)
{
    return set->words[(id - set->first) / 64] >> (id - set->first) % 64 & 1;
}

/* Returns the least id of SET that is above AFTER, or 0 if there is none. */
uint64_t pt_id_set_next(const pt_id_set *set, uint64_t after);

/* Returns the index of the first bit from FROM on that is set in COUNT WORDS, or 64 * COUNT. */
static inline uint64_t pt_next_set_bit(const pt_bitboard *words, size_t count, uint64_t from)
{
    pt_bitboard mask = PT_ALL_SQUARES << from % 64;
    for (uint64_t word = from / 64; word < count; word++, mask = PT_ALL_SQUARES)
        if (words[word] & mask)
            return 64 * word + pt_lsb(words[word] & mask);
    return 64 * (uint64_t)count;
}

#endif
