/* A position as SVG. */
#include "format/pictures/diagram.h"
#include "format/pictures/template.h"
#include "notation/fen.h"
#include "notation/move_write.h"

enum {
    SQUARE_SIZE = 100 /* as the templates draw it */
};

static const unsigned char pieces[] = {
#include "data/pieces.svg.inc"
};

static const unsigned char parts[] = {
#include "data/diagram.svg.inc"
};

pt_text pt_piece_drawings(void)
{
    return PT_EMBEDDED(pieces);
}

static void draw(pt_buffer *out, const pt_diagram *diagram, pt_text part, pt_square square)
{
    /* Showing is its own inverse, so this is the square's place from the top left. */
    pt_square place = pt_diagram_square(diagram, pt_rank_of(square), pt_file_of(square));
    char x[20];
    char y[20];
    char name[2];
    pt_square_format(name, square);
    const char *x_end = pt_write_unsigned(x, pt_file_of(place) * SQUARE_SIZE);
    const char *y_end = pt_write_unsigned(y, pt_rank_of(place) * SQUARE_SIZE);
    bool is_white = pt_color_at(diagram->pos, square) == PT_WHITE;
    const pt_slot slots[] = {
        {"x", pt_text_between(x, x_end), PT_SLOT_TEXT},
        {"y", pt_text_between(y, y_end), PT_SLOT_TEXT},
        {"file", {name, 1}, PT_SLOT_TEXT},
        {"rank", {name + 1, 1}, PT_SLOT_TEXT},
        {"shade", pt_text_of(PT_DARK_SQUARES & pt_bit(square) ? "dark" : "light"), PT_SLOT_TEXT},
        {"role", pt_text_of(pt_role_name(pt_role_at(diagram->pos, square))), PT_SLOT_TEXT},
        {"color", pt_text_of(is_white ? "white" : "black"), PT_SLOT_TEXT},
    };
    pt_template_fill(out, part, slots, PT_COUNT(slots));
}

void pt_diagram_svg(pt_buffer *out, const pt_diagram *diagram)
{
    const pt_position *pos = diagram->pos;
    const pt_text template = PT_EMBEDDED(parts);
    char fen[PT_FEN_SIZE];
    const pt_slot head[] = {{"fen", pt_text_between(fen, pt_fen_format(fen, pos)), PT_SLOT_TEXT},
                            {"pieces", pt_piece_drawings(), PT_SLOT_MARKUP}};
    pt_template_fill(out, pt_template_part(template, "head"), head, PT_COUNT(head));

    pt_square corner = pt_diagram_square(diagram, 7, 0);
    const struct {
        const char *part;
        pt_bitboard squares;
    } layers[] = {
        {"last", pt_highlighted_squares(diagram->last)},
        {"check", pt_checkers(pos) ? pt_pieces(pos, pos->turn, PT_KING) : 0},
        {"rank", pt_file_squares(pt_file_of(corner))},
        {"file", pt_rank_squares(pt_rank_of(corner))},
        {"piece", pt_occupied(pos)},
    };
    for (size_t i = 0; i < PT_COUNT(layers); i++) {
        pt_text part = pt_template_part(template, layers[i].part);
        for (pt_bitboard rest = layers[i].squares; rest;)
            draw(out, diagram, part, pt_pop_lsb(&rest));
    }
    pt_buffer_add_text(out, pt_template_part(template, "tail"));
}
