#include "rules/fast_replay.h"

#define LANES 2
#define FAST_REPLAY pt_fast_replay_portable
#include "rules/fast_replay_kernel.h"

static pt_bitboard pawn_origins(pt_color color, pt_square to, bool capture)
{
    pt_color back = pt_opponent(color);
    pt_bitboard behind = pt_forward(back, pt_bit(to));
    return capture ? pt_pawn_attacks[back][to]
                   : behind | (pt_forward(back, behind) & pt_relative_rank(color, 1));
}

pt_fast_move pt_fast_move_of(pt_role role, pt_bitboard from, pt_square to, bool capture, bool check)
{
    pt_fast_move spec = {.target = pt_bit(to),
                         .victim = capture ? pt_bit(to) : 0,
                         .between = pt_between[to],
                         .masks = role_masks[role],
                         .move = pt_move_of(0, to, PT_MOVE_NORMAL),
                         .role = (uint8_t)role,
                         .set = set_of_role[role],
                         .check = check};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        spec.origins[color] = from & (role == PT_PAWN ? pawn_origins(color, to, capture)
                                                      : pt_pseudo_attacks[role][to]);
    return spec;
}

pt_fast_move pt_fast_castling(bool is_short, bool check)
{
    pt_fast_move spec =
        pt_fast_move_of(PT_KING, 0, pt_square_at(is_short ? 6 : 2, 0), false, check);
    spec.castles = true;
    return spec;
}

pt_fast_replay_fn *pt_fast_replay_for(pt_cpu cpu)
{
#ifdef __x86_64__
    if (cpu == PT_CPU_AVX2)
        return pt_fast_replay_avx2;
#else
    (void)cpu;
#endif
    return pt_fast_replay_portable;
}
