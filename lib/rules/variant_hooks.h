/* The functions in the rows of pt_variants for Lichess's seven variants. variant.h says what each
 * must do, and the file of each variant has its rules. */
#ifndef PT_RULES_VARIANT_HOOKS_H
#define PT_RULES_VARIANT_HOOKS_H

#include "rules/ending.h"

/* The end of a game of antichess or horde. */
static inline bool pt_side_has_no_pieces(const pt_position *pos)
{
    return !pos->by_color[PT_WHITE] || !pos->by_color[PT_BLACK];
}

/* A win for White if WHITE_WINS, and otherwise for Black. */
static inline pt_result pt_win_for_white_if(bool white_wins)
{
    return white_wins ? PT_WHITE_WINS : PT_BLACK_WINS;
}

/* Whether only bishops are among PIECES, and those of the two sides are on squares of different
 * colours, so that none can ever be captured. */
static inline bool pt_bishops_never_meet(const pt_position *pos, pt_bitboard pieces)
{
    pt_bitboard white = pieces & pos->by_color[PT_WHITE];
    return pieces == pos->by_role[PT_BISHOP] &&
           (white == (pieces & PT_DARK_SQUARES) || white == (pieces & ~PT_DARK_SQUARES));
}

void pt_crazyhouse_play(pt_position *pos, pt_move move);
pt_ending pt_crazyhouse_ending(const pt_position *pos);

bool pt_atomic_is_over(const pt_position *pos);
bool pt_atomic_has_right_kings(const pt_position *pos);
pt_bitboard pt_atomic_checkers_on(const pt_position *pos, pt_square square, pt_bitboard occupied);
const char *pt_atomic_forbids(const pt_position *pos, pt_move move);
void pt_atomic_play(pt_position *pos, pt_move move);
pt_ending pt_atomic_ending(const pt_position *pos);
pt_result pt_atomic_result(const pt_position *pos, pt_ending ending);

void pt_antichess_set_up(pt_position *pos);
bool pt_antichess_has_right_kings(const pt_position *pos);
pt_bitboard pt_antichess_checkers_on(const pt_position *pos, pt_square square,
                                     pt_bitboard occupied);
const char *pt_antichess_forbids(const pt_position *pos, pt_move move);
pt_ending pt_antichess_ending(const pt_position *pos);
pt_result pt_antichess_result(const pt_position *pos, pt_ending ending);

bool pt_three_check_is_over(const pt_position *pos);
void pt_three_check_play(pt_position *pos, pt_move move);
pt_ending pt_three_check_ending(const pt_position *pos);
pt_result pt_three_check_result(const pt_position *pos, pt_ending ending);

bool pt_hill_is_over(const pt_position *pos);
pt_ending pt_hill_ending(const pt_position *pos);
pt_result pt_hill_result(const pt_position *pos, pt_ending ending);

void pt_horde_set_up(pt_position *pos);
bool pt_horde_has_right_kings(const pt_position *pos);
void pt_horde_play(pt_position *pos, pt_move move);
pt_ending pt_horde_ending(const pt_position *pos);
pt_result pt_horde_result(const pt_position *pos, pt_ending ending);

void pt_racing_set_up(pt_position *pos);
bool pt_racing_is_over(const pt_position *pos);
const char *pt_racing_forbids(const pt_position *pos, pt_move move);
pt_ending pt_racing_ending(const pt_position *pos);
pt_result pt_racing_result(const pt_position *pos, pt_ending ending);

#endif
