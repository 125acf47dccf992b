#include "format/pgn/san_cache.h"

#include <stdlib.h>

#include "base/assert.h"
#include "base/bytes.h"
#include "format/pgn/syntax.h"
#include "notation/move_spec.h"
#include "notation/move_write.h"

static pt_number_text format_number(size_t half_move, bool is_spaced)
{
    char text[PT_MOVE_SIZE] = {0};
    const char *end =
        pt_move_number_format(text, (uint32_t)(half_move / 2), (pt_color)(half_move % 2));
    const size_t size = (size_t)(end - text) - !is_spaced;
    const uint64_t mask = (UINT64_C(1) << 8 * size) - 1;
    return (pt_number_text){pt_load_le64(text) & mask, mask, size};
}

pt_san_cache *pt_san_cache_new(void)
{
    pt_san_cache *cache = aligned_alloc(_Alignof(pt_san_cache), sizeof *cache);
    if (!cache)
        return NULL;
    memset(cache, 0, offsetof(pt_san_cache, moves));
    cache->play = pt_fast_replay_for(pt_cpu_level());
    for (size_t i = 0; i < 2 * (size_t)PT_CACHED_NUMBERS; i++) {
        cache->numbers[false][i] = format_number(i, false);
        cache->numbers[true][i] = format_number(i, true);
    }
    return cache;
}

void pt_san_cache_reserve(pt_san_cache *cache)
{
    if (cache->used + PT_MAX_FAST_MOVES + 1 >= PT_SAN_CACHE_CAPACITY) {
        memset(cache->entries, 0, sizeof cache->entries);
        cache->used = 0;
    }
}

/* The fast path leaves promotions, mates, null moves and unusual spellings to the general
 * parser. */
static bool suits_fast_path(const pt_move_spec *spec)
{
    if (spec->kind == PT_SPEC_NULL || spec->mate || spec->odd_case)
        return false;
    return spec->kind != PT_SPEC_MOVE ||
           (spec->role && !spec->victim && !pt_more_than_one(spec->to) &&
            !(spec->role == PT_PAWN && (spec->to & PT_BACK_RANKS)));
}

static pt_fast_move parse_token(pt_text text)
{
    pt_move_spec spec;
    unsigned nag = 0;
    if (!pt_move_spec_take(&pt_english, &text, &spec) || !suits_fast_path(&spec))
        return (pt_fast_move){0};
    if (pt_text_starts(text, "!") || pt_text_starts(text, "?"))
        pt_take_nag(&text, &nag);
    if (text.size)
        return (pt_fast_move){0};
    pt_fast_move fast =
        spec.kind == PT_SPEC_MOVE
            ? pt_fast_move_of(spec.role, spec.from, pt_lsb(spec.to), spec.capture, spec.check)
            : pt_fast_castling(spec.kind == PT_SPEC_CASTLE_SHORT, spec.check);
    fast.drops = spec.drop;
    fast.nag = (uint8_t)nag;
    return fast;
}

const pt_fast_move *pt_san_cache_find(pt_san_cache *cache, uint64_t token, size_t size)
{
    char text[sizeof token];
    pt_store_le64(text, token);
    if (!pt_is_letter(text[0]) || size == PT_SAN_TOKEN_LIMIT || !pt_is_space(text[size]))
        return NULL;
    /* An entry has no room for the white space after six bytes. Such a token gets a first byte that
     * is no letter, so that pt_san_cache_peek cannot take it for the start of a longer word. */
    if (size == PT_SAN_TOKEN_LIMIT - 1)
        token = (token << 16 >> 16) ^ 0x80;
    pt_san_cache_entry *entry = pt_san_cache_probe(cache, token);
    if (!*entry && entry < &cache->entries[1 << PT_SAN_CACHE_BITS]) {
        PT_ASSERT(cache->used + 1 < PT_SAN_CACHE_CAPACITY);
        pt_fast_move *move = &cache->moves[++cache->used];
        *move = parse_token((pt_text){text, size});
        *entry = token << 16 | (move->role ? cache->used : 0);
    }
    const size_t index = (uint16_t)*entry;
    return index ? &cache->moves[index] : NULL;
}
