/* From pieces set on a board to a position that can be played. */
#ifndef PT_RULES_SETUP_H
#define PT_RULES_SETUP_H

#include "rules/position.h"

/* Unchecked: only pt_setup_validate makes a position of it. */
typedef struct pt_setup {
    pt_position unchecked;
    bool lost_castling; /* a right was claimed for which there is no rook */
} pt_setup;

enum {
    PT_SETUP_KINGS = 1 << 0,
    PT_SETUP_PAWN_ON_BACK_RANK = 1 << 1,
    PT_SETUP_OPPOSITE_CHECK = 1 << 2,
    PT_SETUP_CASTLING = 1 << 3,
    PT_SETUP_EN_PASSANT = 1 << 4,

    /* The other faults are mended by dropping the impossible claim. */
    PT_SETUP_FATAL = PT_SETUP_KINGS | PT_SETUP_PAWN_ON_BACK_RANK | PT_SETUP_OPPOSITE_CHECK
};

/* The parts of a position that its description may leave out. */
enum {
    PT_OMITS_TURN = 1 << 0,
    PT_OMITS_CASTLING = 1 << 1,
    PT_OMITS_EN_PASSANT = 1 << 2
};

/* An empty board with White to play move 1. */
void pt_setup_clear(pt_setup *setup, pt_variant variant);

/* Returns every fault of SETUP. Unless one is fatal, *POS is ready to play. A position that no
 * game could reach, with nine pawns or a triple check, is no fault: composers use them. */
unsigned pt_setup_validate(const pt_setup *setup, pt_position *pos);

/* The first of FAULTS, in words. */
const char *pt_setup_error_text(unsigned errors);

/* The castling rights of POS that its pieces allow under the rules of VARIANT. */
pt_bitboard pt_possible_castling(const pt_position *pos, pt_variant variant);

#endif
