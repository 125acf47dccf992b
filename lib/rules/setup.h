/* Validates a setup (pieces placed on a board, as from a FEN) and turns it into a position that can
 * be played. */
#ifndef PT_RULES_SETUP_H
#define PT_RULES_SETUP_H

#include "rules/position.h"

/* A position that has not been validated. Only pt_setup_validate may turn it into a pt_position. */
typedef struct pt_setup {
    pt_position unchecked;
    bool lost_castling; /* the text claims a castling right for which there is no rook */
} pt_setup;

enum {
    PT_SETUP_KINGS = 1 << 0,
    PT_SETUP_PAWN_ON_BACK_RANK = 1 << 1,
    PT_SETUP_OPPOSITE_CHECK = 1 << 2,
    PT_SETUP_CASTLING = 1 << 3,
    PT_SETUP_EN_PASSANT = 1 << 4,
    PT_SETUP_VARIANT_KINGS = 1 << 5,

    /* The other errors are repaired by dropping the castling right or the en passant square. */
    PT_SETUP_FATAL = PT_SETUP_KINGS | PT_SETUP_VARIANT_KINGS | PT_SETUP_PAWN_ON_BACK_RANK |
                     PT_SETUP_OPPOSITE_CHECK
};

/* The parts of a position that its description may leave out. */
enum {
    PT_OMITS_TURN = 1 << 0,
    PT_OMITS_CASTLING = 1 << 1,
    PT_OMITS_EN_PASSANT = 1 << 2
};

/* Makes SETUP an empty board, with White to play move 1. */
void pt_setup_clear(pt_setup *setup, pt_variant variant);

/* Returns all errors of SETUP, as PT_SETUP_ bits. Unless one is fatal, *POS is ready to play. A
 * position that no game could reach, such as one with nine pawns or a triple check, is not an
 * error, because composers use them. */
unsigned pt_setup_validate(const pt_setup *setup, pt_position *pos);

/* A message for the most serious of ERRORS. */
const char *pt_setup_error_text(unsigned errors);

/* The castling rights of POS that its pieces allow under the rules of VARIANT. */
pt_bitboard pt_possible_castling(const pt_position *pos, pt_variant variant);

#endif
