/* The fast path for reading Scid's moves. It checks and plays a run of ordinary moves of chess, and
 * leaves everything else to pt_scid_take_move: castling, promotions, en passant, null moves,
 * markers and damage. */
#ifndef PT_FORMAT_SCID_FAST_MOVES_H
#define PT_FORMAT_SCID_FAST_MOVES_H

#include "format/scid/move_codes.h"

/* Where each code takes each piece from each square. See fast_moves.c for the entries. */
typedef struct pt_scid_targets {
    uint8_t entries[2][PT_ROLES][64][PT_SCID_CODES];
} pt_scid_targets;

void pt_scid_targets_init(pt_scid_targets *targets);

/* Takes up to LIMIT legal moves of the kind PT_MOVE_NORMAL from *BYTES, which is not empty. Plays
 * them on BOARD, stores them in MOVES, and returns their number. Unless COMMENTS is NULL, it passes
 * over the markers of comments, and adds their number to *COMMENTS. */
size_t pt_scid_play_normal_moves(const pt_scid_targets *targets, pt_scid_board *board,
                                 pt_text *bytes, size_t limit, pt_move *moves, size_t *comments);

#endif
