/* The player of runs for x86-64 CPUs with AVX2. Only these functions are compiled for them. */
#include "rules/fast_replay.h"

#ifdef __x86_64__
#define LANES 4
#include "rules/fast_replay_kernel.h"

PT_FOR_AVX2 size_t pt_fast_replay_avx2(pt_position *pos, const pt_fast_move *const *specs,
                                       size_t count, pt_move *moves)
{
    return play_run(pos, specs, count, moves);
}
#endif
