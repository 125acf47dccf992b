#include "rules/run.h"

#define LANES 2
#include "rules/run_kernel.h"

static pt_bitboard pawn_origins(pt_color color, pt_square to, bool capture)
{
    pt_color back = pt_opponent(color);
    pt_bitboard behind = pt_forward(back, pt_bit(to));
    return capture ? pt_pawn_reach[back][to]
                   : behind | (pt_forward(back, behind) & pt_own_rank(color, 1));
}

pt_plain_clue pt_plain_clue_of(pt_role role, pt_bitboard from, pt_square to, bool capture,
                               bool check)
{
    pt_plain_clue clue = {.target = pt_bit(to),
                          .victim = capture ? pt_bit(to) : 0,
                          .ways = pt_between[to],
                          .masks = role_masks[role],
                          .move = pt_move_of(0, to, PT_MOVE_PLAIN),
                          .role = (uint8_t)role,
                          .set = set_of_role[role],
                          .check = check};
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        clue.origins[color] =
            from & (role == PT_PAWN ? pawn_origins(color, to, capture) : pt_reach[role][to]);
    return clue;
}

pt_plain_clue pt_castling_clue(bool is_short, bool check)
{
    pt_plain_clue clue =
        pt_plain_clue_of(PT_KING, 0, pt_square_at(is_short ? 6 : 2, 0), false, check);
    clue.castles = true;
    return clue;
}

static size_t play_run_portably(pt_position *pos, const pt_plain_clue *const *clues, size_t count,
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
