/* English descriptive notation: "P-K4", "Kt x B P", "K. B. to Q. Kt's 5th." */
#ifndef PT_NOTATION_DESCRIPTIVE_WRITE_H
#define PT_NOTATION_DESCRIPTIVE_WRITE_H

#include "rules/moves.h"

/* Writes the shortest text that fits MOVE alone, without a sign of check, and returns its end.
 * It names a piece by its square ("N/1-Q2") and never by its wing, which POS cannot tell. */
char *pt_format_descriptive(char *to, const pt_position *pos, pt_move move);

#endif
