/* Draws a board of chaturaji, with a1 at the lower left. */
#ifndef PT_CHATURAJI_DIAGRAM_H
#define PT_CHATURAJI_DIAGRAM_H

#include "base/buffer.h"
#include "chaturaji/rules.h"

/* Appends the board in letters, the scores, and whose turn it is or who has won. */
void pt_chaturaji_draw_text(pt_buffer *out, const pt_chaturaji_position *pos);

/* Appends a picture that highlights the last move, and needs no other file. */
void pt_chaturaji_draw_svg(pt_buffer *out, const pt_chaturaji_position *pos);

#endif
