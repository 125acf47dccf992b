/* Plays a run of ordinary chess moves that are known only by role and target, as SAN gives them,
 * several times faster than resolving each by itself. */
#ifndef PT_RULES_RUN_H
#define PT_RULES_RUN_H

#include "base/cpu.h"
#include "rules/position.h"

/* A move that is no castling, promotion or capture en passant. It is the same for both colours. */
typedef struct pt_plain_clue {
    pt_bitboard origins; /* from where the role could reach TO on an empty board */
    uint8_t to;
    uint8_t role;
    bool captures;
    bool check;  /* it must give check */
    uint8_t nag; /* of its "!" or "?", for the reader */
} pt_plain_clue;

pt_plain_clue pt_plain_clue_of(pt_role role, pt_bitboard from, pt_square to, bool capture,
                               bool check);

/* Plays CLUES in POS, which is not of shatranj, for as long as each names exactly one legal move
 * and is true in all it says. Stores the moves, and returns how many there are. */
typedef size_t pt_run_player(pt_position *pos, const pt_plain_clue *clues, size_t count,
                             pt_move *moves);
pt_run_player pt_play_run_with_avx2;
pt_run_player *pt_run_player_for(pt_cpu cpu);

#endif
