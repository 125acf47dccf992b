/* The move generator for the variants with general_moves. It lists pseudo-legal moves, and asks the
 * variant's row about each one. The functions of moves.h call it, so that the generator for chess
 * needs no tests for these variants. */
#ifndef PT_RULES_VARIANT_MOVES_H
#define PT_RULES_VARIANT_MOVES_H

#include "rules/moves.h"

/* Whether a rule of the variant has ended the game. */
static inline bool pt_variant_is_over(const pt_position *pos)
{
    return pt_variants[pos->variant].is_over && pt_variants[pos->variant].is_over(pos);
}

/* Whether the side to move has a king that no move may leave attacked, as in chess. */
static inline bool pt_has_ordinary_king(const pt_position *pos)
{
    return !pt_variants[pos->variant].checkers_on && pt_pieces(pos, pos->turn, PT_KING);
}

/* The squares on which the side to move may drop ROLE. There are none if its pocket lacks one. */
pt_bitboard pt_drop_targets(const pt_position *pos, pt_role role);

/* These implement pt_legal_moves_between, pt_legal_moves and pt_has_legal_move. The first two store
 * the moves in MOVES, and return their number. */
size_t pt_variant_moves_between(const pt_position *pos, pt_bitboard origins, pt_bitboard targets,
                                pt_move *moves);
size_t pt_variant_legal_moves(const pt_position *pos, pt_move *moves);
bool pt_variant_has_legal_move(const pt_position *pos);

#endif
