/* A position as a picture: in text, or in SVG. */
#ifndef PT_FORMAT_PICTURES_DIAGRAM_H
#define PT_FORMAT_PICTURES_DIAGRAM_H

#include "base/buffer.h"
#include "rules/position.h"

typedef struct pt_diagram {
    const pt_position *pos;
    pt_move last; /* that led to POS, or PT_NO_MOVE */
    bool flip;    /* Black is at the bottom */
} pt_diagram;

/* The square that is shown in ROW and COLUMN, both from 0 at the top left. */
static inline pt_square pt_diagram_square(const pt_diagram *diagram, unsigned row, unsigned column)
{
    return pt_square_at(column, row) ^ (diagram->flip ? 7U : 56U);
}

/* Where MOVE starts and ends; in castling, the king's way. None for the null move or no move. */
pt_bitboard pt_highlighted_squares(pt_move move);

/* Appends nine lines: the letters of FEN, or with COLOR figurines on a terminal's colours. */
void pt_diagram_text(pt_buffer *out, const pt_diagram *diagram, bool color);

/* Appends an SVG document that needs no other file, and no font for its pieces. */
void pt_diagram_svg(pt_buffer *out, const pt_diagram *diagram);

/* The SVG elements that define the board, the pieces and their colours: data/pieces.svg. */
pt_text pt_piece_drawings(void);

#endif
