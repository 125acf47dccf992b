/* Writes a position as EPD with the opcodes that test suites for engines have. */
#ifndef PT_FORMAT_LINES_EPD_OPCODES_H
#define PT_FORMAT_LINES_EPD_OPCODES_H

#include "game/game.h"

enum {
    PT_OPCODE_BM = 1 << 0, /* the "best move": the one that the line plays next */
    PT_OPCODE_ID = 1 << 1
};

/* The names of those bits, in their order, and then NULL. */
extern const char *const pt_opcode_names[];

/* Whether OPERATIONS has OPCODE. If so, and OPERANDS is not NULL, sets it to the text after that.
 */
bool pt_epd_find_opcode(pt_text operations, const char *opcode, pt_text *operands);

/* Appends a line of EPD for POS, which GAME has after PLY moves. NEXT is the move that follows, or
 * PT_NO_MOVE. At ply 0 the game's own operations come first, and none is written twice. */
void pt_epd_write_with_opcodes(pt_buffer *out, const pt_game *game, size_t ply,
                               const pt_position *pos, pt_move next, unsigned opcodes);

#endif
