/* Plays a run of ordinary chess moves that are known only by role and target, as SAN gives them,
 * several times faster than resolving each by itself. */
#ifndef PT_RULES_FAST_REPLAY_H
#define PT_RULES_FAST_REPLAY_H

#include "base/cpu.h"
#include "rules/position.h"

/* A move that is no promotion or capture en passant, for either colour. Whatever the player would
 * work out from it is worked out here, once. */
typedef struct pt_fast_move {
    _Alignas(64) pt_bitboard origins[2]; /* by colour: from where the role could reach the target */
    pt_bitboard target, victim;          /* the latter is the same, or empty */
    const pt_bitboard *between;          /* from each origin */
    const pt_bitboard *masks;            /* of the role */
    pt_move move;                        /* but for its origin */
    uint8_t role;
    uint8_t set; /* of the role */
    bool castles;
    bool check;  /* it must give check */
    uint8_t nag; /* of its "!" or "?", for the reader */
} pt_fast_move;

pt_fast_move pt_fast_move_of(pt_role role, pt_bitboard from, pt_square to, bool capture,
                             bool check);
pt_fast_move pt_fast_castling(bool is_short, bool check);

/* Plays CLUES in POS, which is not of shatranj, for as long as each names exactly one legal move
 * and is true in all it says; it may stop sooner. Stores the moves, and returns their number. */
typedef size_t pt_fast_replay_fn(pt_position *pos, const pt_fast_move *const *specs, size_t count,
                                 pt_move *moves);
pt_fast_replay_fn pt_fast_replay_portable, pt_fast_replay_avx2;

/* The fastest of those two that CPU can run. */
pt_fast_replay_fn *pt_fast_replay_for(pt_cpu cpu);

#endif
