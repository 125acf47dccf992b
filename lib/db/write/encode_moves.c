#include "db/write/encode_moves.h"

#include "db/row_moves.h"

/* Neither a stored move nor a signature depends on castling rights, en passant or the counters, so
 * it does no harm that the fast path leaves those as they are. */
uint64_t pt_encode_moves(const pt_game *game, pt_cpu cpu, char **to)
{
    pt_position pos = game->start;
    pt_material_changes changes = {0};
    for (size_t ply = 0; ply < game->plies; ply++) {
#ifdef __x86_64__
        if (to && cpu >= PT_CPU_AVX2 && pt_is_chess(pos.variant)) {
            size_t count = pt_encode_short_moves_avx2(&pos, &game->moves[ply], game->plies - ply,
                                                      &changes, *to);
            *to += count;
            if ((ply += count) == game->plies)
                break;
        }
#else
        (void)cpu;
#endif
        if (to)
            *to = pt_write_stored_move(*to, &pos, game->moves[ply]);
        pt_material_changes_add(&changes, &pos, game->moves[ply]);
        pt_play(&pos, game->moves[ply]);
    }
    return pt_signature_pack(game, &changes, &pos);
}
