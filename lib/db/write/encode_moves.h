/* Replays the main line of a game, to encode its moves (db/row_moves.h) and to find its material
 * signature (db/material_signature.h). */
#ifndef PT_DB_WRITE_ENCODE_MOVES_H
#define PT_DB_WRITE_ENCODE_MOVES_H

#include "base/cpu.h"
#include "db/material_signature.h"

/* Returns the signature of GAME. Unless TO is NULL, it also writes the moves at *TO, which has room
 * for two bytes each, and moves *TO past them. */
uint64_t pt_encode_moves(const pt_game *game, pt_cpu cpu, char **to);

/* The fast path for chess. It plays the first of COUNT MOVES that take one byte each, writes those
 * bytes at TO, and returns their number. Of POS it updates only the pieces and the turn. */
size_t pt_encode_short_moves_avx2(pt_position *pos, const pt_move *moves, size_t count,
                                  pt_material_changes *changes, char *to);

#endif
