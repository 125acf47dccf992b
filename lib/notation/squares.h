/* Parses square names, gives the FEN letter on a square, and sorts moves by their squares. */
#ifndef PT_NOTATION_SQUARES_H
#define PT_NOTATION_SQUARES_H

#include "rules/moves.h"

/* Parses a NAME such as "e4", in either letter case. Returns PT_NO_SQUARE if it is not a square. */
pt_square pt_square_parse(pt_text name);

/* Whether WORD is two squares, and perhaps one more character, as a move in UCI is. */
bool pt_looks_like_uci(pt_text word);

/* The letter that FEN has for the piece on SQUARE, or a space. */
char pt_piece_letter(const pt_position *pos, pt_square square);

/* Writes the letters of the pieces in COLOR's pocket as a FEN has them, at most 64. Returns their
 * end. */
char *pt_pocket_format(char *to, const pt_position *pos, pt_color color);

/* These order the moves of one position alphabetically by their UCI text. */
int pt_compare_moves(pt_move a, pt_move b);
void pt_sort_moves(pt_move_list *list);

#endif
