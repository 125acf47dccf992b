/* A direct-mapped cache of parsed moves, keyed by their place in the text. A sequence of moves is
 * parsed once to find its end, and again when it turns out to start or to continue a game. */
#ifndef PT_FORMAT_PRINTED_MOVE_CACHE_H
#define PT_FORMAT_PRINTED_MOVE_CACHE_H

#include "format/printed/lexer.h"

typedef struct pt_cached_move {
    pt_text rest; /* the text from the move on; the parser looks ahead, so its end matters too */
    unsigned kinds;
    pt_numbered_move entry;
} pt_cached_move;

/* All zeros is an empty cache. It must not outlive the text. */
typedef struct pt_move_cache {
    pt_cached_move slots[509];
} pt_move_cache;

/* Does what pt_take_numbered_move does. */
static inline bool pt_take_cached_move(pt_move_cache *cache, pt_text *text, unsigned kinds,
                                       pt_numbered_move *entry)
{
    /* A move has at least two bytes. */
    pt_cached_move *slot = &cache->slots[text->size / 2 % PT_COUNT(cache->slots)];
    /* It makes no difference that digits were allowed if the move is not written in them. */
    bool has_kinds = slot->kinds == kinds || (slot->kinds == (kinds | PT_PRINTED_NUMERIC) &&
                                              slot->entry.kind != PT_PRINTED_NUMERIC);
    if (slot->rest.data != text->data || slot->rest.size != text->size || !has_kinds) {
        if (!pt_take_numbered_move(&(pt_text){text->data, text->size}, kinds, entry))
            return false;
        *slot = (pt_cached_move){*text, kinds, *entry};
    }
    *entry = slot->entry;
    *text = pt_text_after(*text, entry->text.size);
    return true;
}

#endif
