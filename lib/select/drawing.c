#include "select/drawing.h"

#include "notation/move_write.h"

/* Appends an item for each of TARGETS. FROM is PT_NO_SQUARE if they are squares and not arrows.
 * *SEPARATOR opens the command before the first item, and is then a comma. */
static void add_drawn_items(pt_buffer *out, const char **separator, pt_drawing_color color,
                            pt_square from, pt_bitboard targets)
{
    for (; targets; *separator = ",") {
        char item[5] = {"GYR"[color]};
        char *end = from == PT_NO_SQUARE ? item + 1 : pt_square_format(item + 1, from);
        end = pt_square_format(end, pt_pop_lsb(&targets));
        pt_buffer_add_string(out, *separator);
        pt_buffer_add_text(out, pt_text_between(item, end));
    }
}

void pt_drawing_format(pt_buffer *out, const pt_drawing *drawing)
{
    const char *separator = " [%csl ";
    for (pt_drawing_color color = 0; color < PT_DRAWING_COLORS; color++)
        add_drawn_items(out, &separator, color, PT_NO_SQUARE, drawing->squares[color]);
    pt_buffer_add_string(out, separator[0] == ',' ? "]" : "");
    separator = " [%cal ";
    pt_bitboard drawn[64] = {0};
    for (pt_drawing_color color = 0; color < PT_DRAWING_COLORS; color++) {
        for (pt_square from = 0; from < 64; from++) {
            pt_bitboard targets = drawing->arrows[color][from];
            add_drawn_items(out, &separator, color, from, targets & ~drawn[from]);
            drawn[from] |= targets;
        }
    }
    pt_buffer_add_string(out, separator[0] == ',' ? "]" : "");
}
