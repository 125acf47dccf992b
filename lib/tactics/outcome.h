/* What a tactic achieves in a game: the material before the forcing moves around it, and after
 * them. A forcing move captures, promotes, gives check or answers a check. */
#ifndef PT_TACTICS_OUTCOME_H
#define PT_TACTICS_OUTCOME_H

#include "tactics/tactic.h"

/* The lead that the solver must exceed to have won something. An exchange that is under way is
 * counted from its start, so that a recapture wins nothing. */
int pt_lead_at_start(const pt_tactic *t);

/* The solver's lead when the forcing moves after PLY have ended. A mate outweighs any material. */
int pt_lead_at_end(const pt_tactic *t, int ply);

/* Whether the solver has mated, or has won material, when the forcing moves after PLY have ended.
 */
bool pt_pays_off(const pt_tactic *t, int ply);

/* Tests a PATTERN of three plies that must pay off. If the game ends sooner, as by resignation,
 * every reply must lose material, and one that loses least must allow the pattern. */
pt_bitboard pt_winning_combination(const pt_tactic *t, pt_theme_test *pattern);

#endif
