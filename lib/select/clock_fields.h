/* The fields about time and evaluations, which come from the TimeControl tag and from comments. */
#ifndef PT_SELECT_CLOCK_FIELDS_H
#define PT_SELECT_CLOCK_FIELDS_H

#include "game/clocks_and_evals.h"
#include "select/field.h"

extern const pt_field pt_clock_game_fields[];
extern const pt_field pt_clock_ply_fields[];

/* What these fields have already worked out for a game. All zeros is empty. */
typedef struct pt_clock_cache {
    pt_game_data data;
    bool is_read, has_spent;
} pt_clock_cache;

/* Empties CACHE for the next line. It is called for every game, so it must be cheap. */
void pt_clock_cache_reset(pt_clock_cache *cache);
void pt_clock_cache_free(pt_clock_cache *cache);

#endif
