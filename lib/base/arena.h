/* An arena allocator: many small allocations that are all freed at once. */
#ifndef PT_BASE_ARENA_H
#define PT_BASE_ARENA_H

#include "base/text.h"

/* All zeros is an empty arena. When it cannot grow, FAILED is set until the next reset.
 * Allocated memory never moves. */
typedef struct pt_arena {
    struct pt_arena_block *newest;
    size_t used;   /* of the newest block */
    size_t memory; /* held in all blocks */
    bool failed;
} pt_arena;

/* SIZE uninitialised bytes, aligned for any type, or NULL. */
void *pt_arena_alloc(pt_arena *arena, size_t size);

/* As pt_arena_alloc, with ALIGNMENT a power of two that is at most that of max_align_t. */
void *pt_arena_alloc_aligned(pt_arena *arena, size_t size, size_t alignment);

/* A copy of TEXT, or empty text on failure. */
pt_text pt_arena_copy(pt_arena *arena, pt_text text);

/* Frees all allocations, but keeps one block of ordinary size for the next use. */
void pt_arena_reset(pt_arena *arena);

void pt_arena_free(pt_arena *arena);

#endif
