/* Writes moves in English descriptive notation, such as "P-K4" or "NxBP". */
#ifndef PT_NOTATION_DESCRIPTIVE_WRITE_H
#define PT_NOTATION_DESCRIPTIVE_WRITE_H

#include "rules/moves.h"

/* Writes the shortest text that matches only MOVE, without a check sign, and returns its end. It
 * tells two pieces apart by their squares ("N/1-Q2") and never as "KN" or "QN", because POS does
 * not show where a piece started. */
char *pt_format_descriptive(char *to, const pt_position *pos, pt_move move);

#endif
