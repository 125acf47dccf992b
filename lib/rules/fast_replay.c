#include "rules/fast_replay.h"

#include "rules/variant_moves.h"

#define LANES 2
#define FAST_REPLAY pt_fast_replay_portable
#include "rules/fast_replay_kernel.h"

static pt_bitboard pawn_origins(pt_color color, pt_square to, bool capture)
{
    pt_color back = pt_opponent(color);
    pt_bitboard behind = pt_forward(back, pt_bit(to));
    return capture ? pt_pawn_attacks[back][to]
                   : behind | (pt_forward(back, behind) & pt_double_step_ranks(color));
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

/* The one legal move that fits SPEC, or PT_NO_MOVE. */
static pt_move resolve_in_variant(const pt_position *pos, const pt_fast_move *spec)
{
    pt_square to = pt_move_to(spec->move);
    if (spec->castles) {
        pt_castle castle = pt_try_castle(pos, pt_file_of(to) == 6);
        return castle.status == PT_CASTLE_ALLOWED ? castle.move : PT_NO_MOVE;
    }
    if (spec->drops)
        return pt_drop_targets(pos, spec->role) & spec->target ? pt_drop_of(spec->role, to)
                                                               : PT_NO_MOVE;
    /* Only the eight nearest pieces of one role can reach a square, and none of them promotes. */
    pt_move moves[8];
    pt_bitboard origins = spec->origins[pos->turn] & pos->by_role[spec->role];
    bool fits = pt_variant_moves_between(pos, origins, spec->target, moves) == 1 &&
                (!spec->victim || pt_captured(pos, moves[0]));
    return fits ? moves[0] : PT_NO_MOVE;
}

size_t pt_variant_replay(pt_position *pos, const pt_fast_move *const *specs, size_t count,
                         pt_move *moves)
{
    for (size_t i = 0; i < count; i++) {
        moves[i] = resolve_in_variant(pos, specs[i]);
        if (moves[i] == PT_NO_MOVE)
            return i;
        if (!specs[i]->check) {
            pt_play(pos, moves[i]);
            continue;
        }
        pt_position after = *pos;
        pt_play(&after, moves[i]);
        if (!pt_checkers(&after))
            return i;
        *pos = after;
    }
    return count;
}

pt_fast_replay_fn *pt_fast_replay_for(pt_cpu cpu)
{
#ifdef __x86_64__
    if (cpu >= PT_CPU_AVX2)
        return pt_fast_replay_avx2;
#else
    (void)cpu;
#endif
    return pt_fast_replay_portable;
}
