#include "format/pictures/diagram.h"

#include "notation/squares.h"

pt_bitboard pt_highlighted_squares(pt_move move)
{
    if (move == PT_NO_MOVE || move == PT_NULL_MOVE)
        return 0;
    bool castles = pt_move_kind(move) == PT_MOVE_CASTLE;
    return pt_bit(pt_move_from(move)) |
           pt_bit(castles ? pt_castle_king_target(move) : pt_move_to(move));
}

static void add_letter(pt_buffer *out, const pt_position *pos, pt_square square)
{
    char letter = pt_piece_letter(pos, square);
    pt_buffer_printf(out, " %c", letter == ' ' ? '.' : letter);
}

/* Both sides get the solid figurines, as the hollow ones let the square show through. The pawn's
 * selector keeps terminals from drawing it as an emoji. */
static void add_figurine(pt_buffer *out, const pt_diagram *diagram, pt_square square)
{
    static const char *const figurines[PT_ROLES] = {" ", "♟\uFE0E", "♞", "♝", "♜", "♛", "♚"};
    static const int backgrounds[2][2] = {{180, 137}, {143, 101}}; /* by mark, then by darkness */
    static const int foregrounds[2] = {231, 16};
    bool highlighted = pt_highlighted_squares(diagram->last) & pt_bit(square);
    bool dark = PT_DARK_SQUARES & pt_bit(square);
    pt_buffer_printf(out, "\033[48;5;%d;38;5;%dm %s ", backgrounds[highlighted][dark],
                     foregrounds[pt_color_at(diagram->pos, square)],
                     figurines[pt_role_at(diagram->pos, square)]);
}

void pt_diagram_text(pt_buffer *out, const pt_diagram *diagram, bool color)
{
    for (unsigned row = 0; row < 8; row++) {
        pt_buffer_printf(out, "%u ", 1 + pt_rank_of(pt_diagram_square(diagram, row, 0)));
        for (unsigned column = 0; column < 8; column++) {
            pt_square square = pt_diagram_square(diagram, row, column);
            if (color)
                add_figurine(out, diagram, square);
            else
                add_letter(out, diagram->pos, square);
        }
        pt_buffer_add_string(out, color ? "\033[0m\n" : "\n");
    }
    pt_buffer_add_string(out, color ? " " : "  ");
    for (unsigned column = 0; column < 8; column++)
        pt_buffer_printf(out, "%*c", color ? 3 : 2,
                         (char)('a' + pt_file_of(pt_diagram_square(diagram, 0, column))));
    pt_buffer_add_char(out, '\n');
}
