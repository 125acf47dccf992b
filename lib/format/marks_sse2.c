/* The marker for every x86-64 CPU. */
#include "format/marks.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define LANES 16
#define KERNEL
#include "format/marks_kernel.h"

static inline uint64_t gather(flags lanes)
{
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
}

void pt_mark_with_sse2(const pt_marks *marks, size_t blocks)
{
    mark_blocks(marks, blocks);
}
#endif
