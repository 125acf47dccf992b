#include "rules/run.h"

#define LANES 2
#define KERNEL
#include "rules/run_kernel.h"

pt_plain_clue pt_plain_clue_of(pt_role role, pt_bitboard from, pt_square to, bool capture,
                               bool check)
{
    pt_bitboard reach = pt_reach[role][to];
    for (pt_color color = PT_WHITE; role == PT_PAWN && color <= PT_BLACK; color++) {
        pt_color back = pt_opponent(color);
        pt_bitboard behind = pt_forward(back, pt_bit(to));
        reach |= capture ? pt_pawn_reach[back][to]
                         : behind | (pt_forward(back, behind) & pt_own_rank(color, 1));
    }
    return (pt_plain_clue){reach & from, (uint8_t)to, (uint8_t)role, capture, check, 0};
}

static inline bool overlap(vector a, vector b)
{
    vector both = a & b;
    return (both[0] | both[1]) != 0;
}

static size_t play_run_portably(pt_position *pos, const pt_plain_clue *clues, size_t count,
                                pt_move *moves)
{
    return play_run(pos, clues, count, moves);
}

pt_run_player *pt_run_player_for(pt_cpu cpu)
{
#ifdef __x86_64__
    if (cpu == PT_CPU_AVX2)
        return pt_play_run_with_avx2;
#else
    (void)cpu;
#endif
    return play_run_portably;
}
