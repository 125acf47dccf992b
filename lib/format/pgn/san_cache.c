#include "format/pgn/san_cache.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "format/pgn/syntax.h"
#include "notation/move_spec.h"
#include "notation/move_write.h"

static pt_number_text spell_number(size_t half_move)
{
    char text[PT_MOVE_SIZE] = {0};
    const char *end =
        pt_move_number_format(text, (uint32_t)(half_move / 2), (pt_color)(half_move % 2));
    const size_t size = (size_t)(end - text) - 1; /* without the space */
    const uint64_t mask = (UINT64_C(1) << 8 * size) - 1;
    return (pt_number_text){pt_load_le64(text) & mask, mask, size};
}

pt_san_cache *pt_san_cache_new(void)
{
    pt_san_cache *memo = aligned_alloc(_Alignof(pt_san_cache), sizeof *memo);
    if (!memo)
        return NULL;
    memset(memo, 0, offsetof(pt_san_cache, moves));
    memo->play = pt_fast_replay_for(pt_cpu_level());
    for (size_t i = 0; i < 2 * (size_t)PT_CACHED_NUMBERS; i++)
        memo->numbers[i] = spell_number(i);
    return memo;
}

void pt_san_cache_reserve(pt_san_cache *memo)
{
    if (memo->used + PT_MAX_FAST_MOVES + 1 >= PT_SAN_CACHE_CAPACITY) {
        memset(memo->entries, 0, sizeof memo->entries);
        memo->used = 0;
    }
}

/* The fast path leaves promotions, mates, null moves and unusual spellings to the general
 * parser. */
static bool is_plain(const pt_move_spec *clue)
{
    if (clue->kind == PT_SPEC_NULL || clue->mate || clue->odd_case)
        return false;
    return clue->kind != PT_SPEC_MOVE ||
           (clue->role && !clue->victim && !pt_more_than_one(clue->to) &&
            !(clue->role == PT_PAWN && (clue->to & PT_BACK_RANKS)));
}

static pt_fast_move read_word(pt_text text)
{
    pt_move_spec clue;
    unsigned nag = 0;
    if (!pt_move_spec_take(&pt_english, &text, &clue) || !is_plain(&clue))
        return (pt_fast_move){0};
    if (pt_text_starts(text, "!") || pt_text_starts(text, "?"))
        pt_take_nag(&text, &nag);
    if (text.size)
        return (pt_fast_move){0};
    pt_fast_move plain =
        clue.kind == PT_SPEC_MOVE
            ? pt_fast_move_of(clue.role, clue.from, pt_lsb(clue.to), clue.capture, clue.check)
            : pt_fast_castling(clue.kind == PT_SPEC_CASTLE_SHORT, clue.check);
    plain.nag = (uint8_t)nag;
    return plain;
}

const pt_fast_move *pt_san_cache_probe(pt_san_cache *memo, uint64_t word, size_t size)
{
    char text[sizeof word];
    pt_store_le64(text, word);
    if (!pt_is_letter(text[0]) || size == PT_SAN_TOKEN_LIMIT || !pt_is_space(text[size]))
        return NULL;
    size_t slot = pt_san_cache_slot(word);
    while (memo->entries[slot].token && memo->entries[slot].token != word)
        slot = (slot + 1) % PT_COUNT(memo->entries);
    pt_san_cache_entry *entry = &memo->entries[slot];
    if (!entry->token) {
        pt_fast_move *clue = &memo->moves[memo->used++];
        *clue = read_word((pt_text){text, size});
        *entry = (pt_san_cache_entry){word, clue->role ? clue : NULL};
    }
    return entry->move;
}
