#include "notation/fast_san.h"

#include <stdlib.h>

#define LANES 2
#define FAST_SAN pt_fast_san_portable
#include "notation/fast_san_kernel.h"

pt_fast_san_fn *pt_fast_san_for(pt_cpu cpu)
{
#ifdef __x86_64__
    if (cpu >= PT_CPU_AVX2)
        return pt_fast_san_avx2;
#else
    (void)cpu;
#endif
    return pt_fast_san_portable;
}

bool pt_san_line_format(pt_san_line *line, const pt_position *start, const pt_move *moves,
                        size_t count)
{
    if (!PT_RESERVE(line->tokens, line->capacity, count))
        return false;
    if (!line->format)
        line->format = pt_fast_san_for(pt_cpu_level());
    line->format(start, moves, count, line->tokens);
    return true;
}

void pt_san_line_free(pt_san_line *line)
{
    free(line->tokens);
    *line = (pt_san_line){0};
}
