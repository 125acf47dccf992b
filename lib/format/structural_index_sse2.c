/* The kernel for every x86-64 CPU. */
#include "format/structural_index.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define LANES 16
#define KERNEL
#include "format/structural_index_kernel.h"

static inline uint64_t movemask(flags lanes)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
}

void pt_structural_sse2(const pt_structural_index *index, size_t blocks)
{
    index_blocks(index, blocks);
}
#endif
