#include "notation/san.h"

#include <stdlib.h>

#define LANES 2
#include "notation/san_kernel.h"

static void spell_portably(const pt_position *start, const pt_move *moves, size_t count,
                           pt_san_word *words)
{
    spell_line(start, moves, count, words);
}

pt_san_speller *pt_san_speller_for(pt_cpu cpu)
{
#ifdef __x86_64__
    if (cpu == PT_CPU_AVX2)
        return pt_spell_san_with_avx2;
#else
    (void)cpu;
#endif
    return spell_portably;
}

bool pt_san_line_spell(pt_san_line *line, const pt_position *start, const pt_move *moves,
                       size_t count)
{
    if (!PT_RESERVE(line->words, line->capacity, count))
        return false;
    if (!line->spell)
        line->spell = pt_san_speller_for(pt_cpu_level());
    line->spell(start, moves, count, line->words);
    return true;
}

void pt_san_line_free(pt_san_line *line)
{
    free(line->words);
    *line = (pt_san_line){0};
}
