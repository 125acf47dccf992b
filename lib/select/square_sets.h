/* Calculations on sets of squares in one position: attacks, lines and pins. A piece
 * attacks a square even if it is pinned, or if a piece of its own side stands there. */
#ifndef PT_SELECT_SQUARE_SETS_H
#define PT_SELECT_SQUARE_SETS_H

#include "rules/threats.h"

/* Exchanges the a-file with the h-file, the b-file with the g-file, and so on. */
pt_bitboard pt_mirror_files(pt_bitboard set);

/* Moves SET to the right and up, as White sees it. Squares that leave the board are lost. */
pt_bitboard pt_shift_squares(pt_bitboard set, int files, int ranks);

/* The squares that the pieces on PIECES attack. */
pt_bitboard pt_set_attacks(const pt_position *pos, pt_bitboard pieces);

/* The pieces of both colours that attack one of TARGETS. */
pt_bitboard pt_set_attackers(const pt_position *pos, pt_bitboard targets);

/* The union of TABLE, which is pt_between or pt_ray, over all pairs of a square of A and one of
 * B. */
pt_bitboard pt_set_lines(const pt_bitboard table[64][64], pt_bitboard a, pt_bitboard b);

/* The squares that one of SLIDERS would attack in addition if one piece of THROUGH were gone. */
pt_bitboard pt_set_xray(const pt_position *pos, pt_bitboard sliders, pt_bitboard through);

/* The pieces that stand alone between one of SLIDERS and a piece of TARGETS. Both must be enemies
 * of the slider. */
pt_bitboard pt_set_pinned(const pt_position *pos, pt_bitboard sliders, pt_bitboard targets);

/* Those of PIECES, except kings, that an enemy attacks and no friend defends. */
pt_bitboard pt_set_hanging(const pt_position *pos, pt_bitboard pieces);

/* The worth of PIECES in pawns. A king counts 0. */
int pt_set_value(const pt_position *pos, pt_bitboard pieces);

#endif
