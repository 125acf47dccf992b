/* Draws a position as a diagram, in text or in SVG. */
#ifndef PT_FORMAT_PICTURES_DIAGRAM_H
#define PT_FORMAT_PICTURES_DIAGRAM_H

#include "base/buffer.h"
#include "rules/position.h"

typedef struct pt_diagram {
    const pt_position *pos;
    pt_move last; /* the move that led to POS, or PT_NO_MOVE */
    bool flip;    /* Black is at the bottom */
} pt_diagram;

/* Appends nine lines of text with the letters of FEN. With COLOR, it uses figurines and terminal
 * colours instead. */
void pt_diagram_text(pt_buffer *out, const pt_diagram *diagram, bool color);

/* Appends an SVG document that needs no other file, and no font for its pieces. */
void pt_diagram_svg(pt_buffer *out, const pt_diagram *diagram);

/* Appends only what stands on the squares: marks, coordinates, pieces and pockets. The caller draws
 * a board of 800 by 800, and includes pt_piece_drawings. */
void pt_diagram_svg_content(pt_buffer *out, const pt_diagram *diagram);

/* Appends each side's pocket, or the checks that it has given, with SEPARATOR between the sides. */
void pt_diagram_state(pt_buffer *out, const pt_position *pos, const char *separator);

/* The SVG elements that define the board, the pieces and their colours: data/pieces.svg. */
pt_text pt_piece_drawings(void);

#endif
