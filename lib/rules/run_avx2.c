/* The player of runs for x86-64 CPUs with AVX2. Only these functions are compiled for them. */
#include "base/cpu.h"
#include "rules/run.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 4
#define KERNEL PT_FOR_AVX2
#include "rules/run_kernel.h"

KERNEL static inline bool overlap(vector a, vector b)
{
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
}

KERNEL size_t pt_play_run_with_avx2(pt_position *pos, const pt_plain_clue *clues, size_t count,
                                    pt_move *moves)
{
    return play_run(pos, clues, count, moves);
}
#endif
