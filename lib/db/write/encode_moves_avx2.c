/* Does what pt_write_stored_move and pt_material_changes_add do, on a board in SIMD registers. */
#include "db/write/encode_moves.h"

#ifdef __x86_64__
#define LANES 4
#include "rules/simd_board.h"

typedef struct move_encoder {
    board now;
    uint8_t *roles;  /* by square */
    uint32_t latest; /* as in pt_material_changes */
} move_encoder;

/* As pt_candidate_movers. IF_TAKEN is all ones if TARGET is occupied, and otherwise 0. */
KERNEL pt_bitboard candidate_movers(const board *b, pt_color us, size_t target,
                                    pt_bitboard if_taken)
{
    const pt_color them = pt_opponent(us);
    pt_bitboard behind = pt_forward(them, pt_square_bits[target]);
    behind |= pt_forward(them, behind & ~occupied_on(b)) & pt_double_step_ranks(us);
    const pt_bitboard pawns = (pt_pawn_attacks[them][target] & if_taken) | (behind & ~if_taken);

    const pt_attack_rays *rays = &pt_rays_to[target];
    const vector sliders = b->roles[0] | swap_pairs(b->roles[0]);
    const vector steps =
        (vector)_mm256_blend_epi32((__m256i)vector_at(rays->near[us], 0),
                                   (__m256i)((vector){0} | pawns), 3 << 2 * (PAWNS - KINGS));
    vector found =
        ((vector_at(rays->up, 0) | vector_at(rays->down, 0)) & sliders) | (steps & b->roles[1]);
    found |= (vector)_mm256_permute2x128_si256((__m256i)found, (__m256i)found, 1);
    return (found | swap_pairs(found))[0] & b->pieces[us];
}

/* US must be a compile-time constant. Returns false, and changes nothing, for a move of two bytes.
 */
KERNEL bool encode_short_move(move_encoder *e, pt_color us, size_t move, char *byte)
{
    const size_t from = move & 63;
    const size_t target = move >> 6; /* above 63 if the move has a kind */
    if (PT_UNLIKELY(target > 63))
        return false;
    const uint32_t captured = e->roles[target];
    const pt_bitboard if_taken = -(pt_bitboard)(captured != PT_NO_ROLE);
    const size_t index = (size_t)__builtin_popcountll(
        _bzhi_u64(candidate_movers(&e->now, us, target, if_taken), (unsigned)from));
    if (PT_UNLIKELY(index > 2))
        return false;
    *byte = (char)(target | index << 6);
    e->latest = e->latest << (4 & if_taken) | (8 * pt_opponent(us) & (uint32_t)if_taken) | captured;

    const uint8_t role = e->roles[from];
    e->roles[from] = PT_NO_ROLE;
    e->roles[target] = role;
    e->now.pieces[!us] &= ~pt_square_bits[target];
    move_piece(&e->now, us, role_masks[role], pt_square_bits[from], &pt_square_bits[target]);
    return true;
}

FOR_CPU size_t pt_encode_short_moves_avx2(pt_position *pos, const pt_move *moves, size_t count,
                                          pt_material_changes *changes, char *to)
{
    move_encoder e = {.roles = pos->board, .latest = changes->latest};
    load_pieces(&e.now, pos);
    size_t i = 0;
    if (pos->turn == PT_WHITE || (encode_short_move(&e, PT_BLACK, moves[i], &to[i]) && ++i < count))
        while (encode_short_move(&e, PT_WHITE, moves[i], &to[i]) && ++i < count &&
               encode_short_move(&e, PT_BLACK, moves[i], &to[i]) && ++i < count)
            continue;
    store_pieces(pos, &e.now);
    pos->turn = (pt_color)((pos->turn + i) % 2);
    changes->latest = e.latest;
    return i;
}
#endif
