/* The kernel for x86-64 CPUs with AVX-512. Only these functions are compiled for them. */
#include "base/cpu.h"
#include "format/structural_index.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 64
#define KERNEL PT_FOR_AVX512
#include "format/structural_index_kernel.h"

KERNEL static inline uint64_t movemask(flags lanes)
{
    return lanes;
}

KERNEL void pt_structural_avx512(const pt_structural_index *index, size_t blocks)
{
    index_blocks(index, blocks);
}
#endif
