/* The SIMD fast path for replaying games. It resolves and plays a sequence of SAN moves, each known
 * only by its role and target square. That is several times faster than resolving them one by one
 * with pt_move_spec_resolve. */
#ifndef PT_RULES_FAST_REPLAY_H
#define PT_RULES_FAST_REPLAY_H

#include "base/cpu.h"
#include "rules/position.h"

/* A SAN move with its bitboards precomputed, so that the replay loop needs no table lookups. It
 * serves for both colours. Promotions and en passant captures have no pt_fast_move. */
typedef struct pt_fast_move {
    _Alignas(64) pt_bitboard origins[2]; /* by colour: the squares that the piece can come from */
    pt_bitboard target, victim;          /* VICTIM is TARGET for a capture, and otherwise 0 */
    const pt_bitboard *between;          /* the row of pt_between for the target */
    const pt_bitboard *masks;            /* the row of role_masks in simd_board.h */
    pt_move move;                        /* the move, with 0 as its origin */
    uint8_t role;
    uint8_t set; /* the role's bitboard in simd_board.h */
    bool castles, drops;
    bool check;  /* the text claims a check */
    uint8_t nag; /* the NAG for a suffix such as "!"; only the PGN reader uses it */
} pt_fast_move;

pt_fast_move pt_fast_move_of(pt_role role, pt_bitboard from, pt_square to, bool capture,
                             bool check);
pt_fast_move pt_fast_castling(bool is_short, bool check);

/* Plays SPECS in POS for as long as each names exactly one legal move and its signs for capture and
 * check are true. It may also stop earlier, and the caller then uses the general code for the next
 * move. Stores the moves in MOVES and returns their number. The variant of POS must have standard
 * moves. */
typedef size_t pt_fast_replay_fn(pt_position *pos, const pt_fast_move *const *specs, size_t count,
                                 pt_move *moves);
pt_fast_replay_fn pt_fast_replay_portable, pt_fast_replay_avx2;

/* The same without SIMD, for a variant with general_moves. */
pt_fast_replay_fn pt_variant_replay;

/* The fastest of the first two that CPU can run. */
pt_fast_replay_fn *pt_fast_replay_for(pt_cpu cpu);

#endif
