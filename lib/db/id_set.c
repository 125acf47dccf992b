#include "db/id_set.h"

bool pt_id_set_start(pt_id_set *set, pt_db *db, const pt_segment *segment)
{
    size_t words = (pt_segment_span(segment) + 63) / 64;
    set->word_count = 0;
    if (!PT_RESERVE(set->words, set->word_capacity, words))
        return pt_db_no_memory(db);
    memset(set->words, 0, words * sizeof *set->words);
    set->first = segment->first_game;
    set->word_count = words;
    return pt_db_ok(db);
}

uint64_t pt_id_set_next(const pt_id_set *set, uint64_t after)
{
    uint64_t from = after < set->first ? 0 : after + 1 - set->first;
    pt_bitboard mask = PT_ALL_SQUARES << from % 64;
    for (uint64_t word = from / 64; word < set->word_count; word++, mask = PT_ALL_SQUARES)
        if (set->words[word] & mask)
            return set->first + 64 * word + pt_lsb(set->words[word] & mask);
    return 0;
}
