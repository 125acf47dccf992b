/* The coloured squares and arrows that show a match. PGN has them as [%csl] and [%cal] in a
 * comment. */
#ifndef PT_SELECT_DRAWING_H
#define PT_SELECT_DRAWING_H

#include "base/buffer.h"
#include "rules/types.h"

typedef enum pt_drawing_color {
    PT_GREEN,  /* the moves of the side that has the idea */
    PT_YELLOW, /* the replies */
    PT_RED,    /* attacks and their targets */
    PT_DRAWING_COLORS
} pt_drawing_color;

/* All zeros is empty. */
typedef struct pt_drawing {
    pt_bitboard squares[PT_DRAWING_COLORS];
    pt_bitboard arrows[PT_DRAWING_COLORS][64]; /* for each origin, the targets */
} pt_drawing;

/* These two do nothing if DRAWING is NULL. */
static inline void pt_draw_squares(pt_drawing *drawing, pt_drawing_color color, pt_bitboard squares)
{
    if (drawing)
        drawing->squares[color] |= squares;
}

static inline void pt_draw_arrows(pt_drawing *drawing, pt_drawing_color color, pt_square from,
                                  pt_bitboard targets)
{
    if (drawing)
        drawing->arrows[color][from] |= targets & ~pt_bit(from);
}

/* Appends " [%csl Re8] [%cal Gd5c7,Rc7e8]", without a command that would be empty. */
void pt_drawing_format(pt_buffer *out, const pt_drawing *drawing);

#endif
