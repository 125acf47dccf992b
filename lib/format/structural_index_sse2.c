/* The marker for every x86-64 CPU. */
#include "format/structural_index.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define LANES 16
#define KERNEL
#include "format/structural_index_kernel.h"

static inline uint64_t gather(flags lanes)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
}

void pt_structural_sse2(const pt_structural_index *marks, size_t blocks)
{
    mark_blocks(marks, blocks);
}
#endif
