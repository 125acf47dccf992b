/* The player of runs for x86-64 CPUs with AVX2. Only these functions are compiled for them. */
#include "rules/run.h"

#ifdef __x86_64__
#define LANES 4
#include "rules/run_kernel.h"

PT_FOR_AVX2 size_t pt_play_run_with_avx2(pt_position *pos, const pt_plain_clue *const *clues,
                                         size_t count, pt_move *moves)
{
    return play_run(pos, clues, count, moves);
}
#endif
