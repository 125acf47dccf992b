#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>

#include "base/compiler.h"

enum {
    SMALLEST_BLOCK = 4096,
    LARGEST_BLOCK = 256 * 1024 /* unless one allocation needs more */
};

typedef struct pt_arena_block {
    struct pt_arena_block *older;
    size_t size;
    alignas(max_align_t) char data[];
} block;

static void *alloc_in_new_block(pt_arena *arena, size_t size)
{
    size_t ordinary = PT_MIN(arena->memory + SMALLEST_BLOCK, (size_t)LARGEST_BLOCK);
    size_t room = PT_MAX(size, ordinary);
    block *fresh = room < PTRDIFF_MAX / 2 ? malloc(sizeof *fresh + room) : NULL;
    if (!fresh) {
        arena->failed = true;
        return NULL;
    }
    fresh->older = arena->newest;
    fresh->size = room;
    arena->newest = fresh;
    arena->used = size;
    arena->memory += sizeof *fresh + room;
    return fresh->data;
}

void *pt_arena_alloc_aligned(pt_arena *arena, size_t size, size_t alignment)
{
    block *newest = arena->newest;
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (!newest || start > newest->size || size > newest->size - start)
        return alloc_in_new_block(arena, size);
    arena->used = start + size;
    return newest->data + start;
}

void *pt_arena_alloc(pt_arena *arena, size_t size)
{
    return pt_arena_alloc_aligned(arena, size, alignof(max_align_t));
}

pt_text pt_arena_copy(pt_arena *arena, pt_text text)
{
    char *copy = text.size ? pt_arena_alloc_aligned(arena, text.size, 1) : NULL;
    if (!copy)
        return PT_TEXT("");
    memcpy(copy, text.data, text.size);
    return (pt_text){copy, text.size};
}

void pt_arena_reset(pt_arena *arena)
{
    block *kept = NULL;
    for (block *next = arena->newest; next;) {
        block *current = next;
        next = current->older;
        if (kept || current->size > LARGEST_BLOCK) {
            free(current);
        } else {
            kept = current;
            kept->older = NULL;
        }
    }
    *arena = (pt_arena){.newest = kept, .memory = kept ? sizeof *kept + kept->size : 0};
}

void pt_arena_free(pt_arena *arena)
{
    pt_arena_reset(arena);
    free(arena->newest);
    *arena = (pt_arena){0};
}
