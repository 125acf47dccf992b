/* The clock times and evaluations that programs leave in comments. */
#ifndef PT_GAME_REMARKS_H
#define PT_GAME_REMARKS_H

#include "base/text.h"
#include "rules/types.h"

/* All zeros is nothing known. */
typedef struct pt_remarks {
    bool has_clock, has_spent, has_eval, has_mate, has_depth;
    double clock; /* seconds left after the move */
    double spent; /* seconds, where a comment gives them itself */
    double eval;  /* pawns, for White */
    double mate;  /* moves to mate, negative if Black gives it */
    double depth;
} pt_remarks;

/* Adds what COMMENT says about a move by MOVER: [%clk], [%clkc], [%emt], [%eval], or the
 * "+0.31/18 0.2s" of cutechess and fastchess, whose score is the mover's. */
void pt_remarks_read(pt_text comment, pt_color mover, pt_remarks *remarks);

#endif
