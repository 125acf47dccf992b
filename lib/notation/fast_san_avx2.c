/* The speller of SAN for x86-64 CPUs with AVX2. Only these functions are compiled for them. */
#include "notation/fast_san.h"

#ifdef __x86_64__
#define LANES 4
#include "notation/fast_san_kernel.h"

PT_FOR_AVX2 void pt_fast_san_avx2(const pt_position *start, const pt_move *moves, size_t count,
                                  pt_san_token *tokens)
{
    spell_line(start, moves, count, tokens);
}
#endif
