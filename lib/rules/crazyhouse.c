/* Crazyhouse: a captured piece changes sides and goes into a pocket, from which it may be dropped
 * on an empty square. A promoted piece goes into the pocket as a pawn. */
#include "rules/variant_hooks.h"

/* No drop resets the halfmove clock, as in python-chess. No rule of crazyhouse reads it. */
static void drop(pt_position *pos, pt_role role, pt_square to)
{
    uint8_t *count = &pos->state.pockets[pos->turn][role];
    if (*count) {
        --*count;
        pt_put_piece(pos, to, pos->turn, role);
    }
    pt_play_as_chess(pos, PT_NULL_MOVE);
}

void pt_crazyhouse_play(pt_position *pos, pt_move move)
{
    if (pt_move_drop(move)) {
        drop(pos, pt_move_drop(move), pt_move_to(move));
        return;
    }
    pt_variant_state *state = &pos->state;
    pt_bitboard from = pt_bit(pt_move_from(move));
    pt_bitboard to = pt_bit(pt_move_to(move));
    pt_role captured = pt_captured(pos, move);
    if (captured)
        state->pockets[pos->turn][state->promoted & to ? PT_PAWN : captured]++;
    bool is_promoted = (state->promoted & from) || pt_move_promotion(move);
    state->promoted = (state->promoted & ~from & ~to) | (is_promoted ? to : 0);
    pt_play_as_chess(pos, move);
}

/* Material is never insufficient, and there is no fifty-move rule. */
pt_ending pt_crazyhouse_ending(const pt_position *pos)
{
    pt_ending ending = pt_usual_ending(pos, false);
    return ending == PT_FIFTY_MOVES ? PT_ONGOING : ending;
}
