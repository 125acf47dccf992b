#include "db/id_set.h"

#include <stdlib.h>

/* Returns the index of the first used word from FROM on, or at least WORD_CAPACITY. */
static uint64_t next_used_word(const pt_id_set *set, uint64_t from)
{
    return pt_next_set_bit(set->used, (set->word_capacity + 63) / 64, from);
}

/* A large calloc gets pages that cost nothing until they are touched. */
bool pt_id_set_start(pt_id_set *set, pt_db *db, const pt_segment *segment)
{
    size_t words = (pt_segment_span(segment) + 63) / 64;
    if (words > set->word_capacity) {
        pt_bitboard *larger = calloc(words + (words + 63) / 64, sizeof *larger);
        free(set->words);
        *set = (pt_id_set){0};
        if (!larger)
            return pt_db_no_memory(db);
        set->words = larger;
        set->word_capacity = words;
        set->used = larger + words;
    }
    for (uint64_t word = 0; (word = next_used_word(set, word)) < set->word_capacity;) {
        set->words[word] = 0;
        set->used[word / 64] ^= pt_bit(word % 64);
    }
    set->first = segment->first_game;
    set->word_count = words;
    return pt_db_ok(db);
}

uint64_t pt_id_set_next(const pt_id_set *set, uint64_t after)
{
    uint64_t from = after < set->first ? 0 : after + 1 - set->first;
    pt_bitboard mask = PT_ALL_SQUARES << from % 64;
    for (uint64_t word = from / 64; word < set->word_count; word = next_used_word(set, word + 1)) {
        if (set->words[word] & mask)
            return set->first + 64 * word + pt_lsb(set->words[word] & mask);
        mask = PT_ALL_SQUARES;
    }
    return 0;
}
