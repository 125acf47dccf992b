#include "chaturaji/diagram.h"

#include "chaturaji/writer.h"

static const unsigned char chess_drawings[] = {
#include "data/pieces.svg.inc"
};

static const unsigned char chaturaji_drawings[] = {
#include "data/chaturaji.svg.inc"
};

static void write_standing(pt_buffer *out, const pt_chaturaji_position *pos)
{
    for (pt_army army = 0; army < PT_ARMIES; army++)
        pt_buffer_printf(out, "%s%s %u", army ? ", " : "", pt_army_names[army], pos->scores[army]);
    if (pt_chaturaji_is_over(pos)) {
        pt_buffer_add_string(out, ". The game is over, won by ");
        pt_chaturaji_write_leaders(out, pos);
    } else {
        pt_buffer_printf(out, ". %s to play in round %ju", pt_army_names[pt_chaturaji_turn(pos)],
                         (uintmax_t)pt_chaturaji_round(pos));
        if (pos->dice == 2 && pos->plies % 2)
            pt_buffer_add_string(out, ", second throw");
    }
    pt_buffer_add_char(out, '.');
}

void pt_chaturaji_draw_text(pt_buffer *out, const pt_chaturaji_position *pos)
{
    for (unsigned rank = 8; rank--;) {
        pt_buffer_add_unsigned(out, rank + 1);
        for (unsigned file = 0; file < 8; file++) {
            pt_chaturaji_piece piece = pos->board[rank * 8 + file];
            pt_buffer_printf(out, " %c%c",
                             piece.kind ? pt_lower(pt_army_names[piece.army][0]) : ' ',
                             PT_CHATURAJI_LETTERS[piece.kind]);
        }
        pt_buffer_add_char(out, '\n');
    }
    pt_buffer_add_string(out, "   a  b  c  d  e  f  g  h\n");
    write_standing(out, pos);
    pt_buffer_add_char(out, '\n');
}

/* Ends an element by placing it on SQUARE. A square is 100 units wide. */
static void place_on(pt_buffer *out, unsigned square)
{
    pt_buffer_printf(out, " x=\"%u\" y=\"%u\"/>\n", square % 8 * 100, 700 - square / 8 * 100);
}

void pt_chaturaji_draw_svg(pt_buffer *out, const pt_chaturaji_position *pos)
{
    pt_buffer_add_string(out,
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                         "xmlns:xlink=\"http://www.w3.org/1999/xlink\" viewBox=\"0 0 800 800\" "
                         "width=\"400\" height=\"400\" role=\"img\">\n<title>");
    write_standing(out, pos);
    pt_buffer_add_string(out, "</title>\n");
    pt_buffer_add(out, chess_drawings, sizeof chess_drawings);
    pt_buffer_add(out, chaturaji_drawings, sizeof chaturaji_drawings);
    for (unsigned square = 0; square < 64; square++) {
        if (!pt_chaturaji_is_lost(pos->last) &&
            (square == pos->last.from || square == pos->last.to)) {
            pt_buffer_add_string(out, "<rect class=\"last\" width=\"100\" height=\"100\"");
            place_on(out, square);
        }
        pt_chaturaji_piece piece = pos->board[square];
        if (piece.kind) {
            pt_buffer_printf(out, "<use xlink:href=\"#%s\" class=\"army %s\"",
                             pt_chaturaji_kind_names[piece.kind], pt_army_names[piece.army]);
            place_on(out, square);
        }
    }
    pt_buffer_add_string(out, "</svg>\n");
}
