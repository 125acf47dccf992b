/* The kernel for x86-64 CPUs with AVX2. Only these functions are compiled for them. */
#include "base/cpu.h"
#include "format/structural_index.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 32
#define KERNEL PT_FOR_AVX2
#include "format/structural_index_kernel.h"

KERNEL static inline uint64_t movemask(flags lanes)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)lanes);
}

KERNEL void pt_structural_avx2(const pt_structural_index *index, size_t blocks)
{
    index_blocks(index, blocks);
}
#endif
