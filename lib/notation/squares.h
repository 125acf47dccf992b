/* Squares by name, and moves in the order of those names. */
#ifndef PT_NOTATION_SQUARES_H
#define PT_NOTATION_SQUARES_H

#include "rules/moves.h"

/* The square of a NAME such as "e4", in either case; or PT_NO_SQUARE. */
pt_square pt_square_parse(pt_text name);

/* The letter that FEN has for the piece on SQUARE, or a space. */
char pt_piece_letter(const pt_position *pos, pt_square square);

/* Orders the moves of one position as their UCI sorts. */
int pt_compare_moves(pt_move a, pt_move b);
void pt_sort_moves(pt_move_list *list);

#endif
