/* The themes of checkmate: the number of moves, and the names of mating positions. */
#ifndef PT_TACTICS_MATES_H
#define PT_TACTICS_MATES_H

#include "tactics/tactic.h"

enum {
    PT_LONGEST_MATE = PT_MATE_IN_5 - PT_MATE_IN_1 + 1 /* in moves */
};

/* Whether the first move gives the mate that t->theme names. A mate has at most one name. */
pt_theme_test pt_named_mate;

/* Whether the solution is a mate in the number of moves that t->theme names. */
pt_theme_test pt_mate_in;

/* Whether the line ends with a mate by the solver in at most PT_LONGEST_MATE moves, and any other
 * defence allows a series of checks that mates as soon. */
bool pt_is_forced_mate(const pt_tactic *t);

#endif
