#include "format/pictures/diagram.h"

#include "format/pictures/template.h"
#include "notation/fen.h"
#include "notation/move_write.h"
#include "notation/squares.h"

enum {
    SQUARE_SIZE = 100 /* in the units of the SVG templates */
};

static const unsigned char pieces[] = {
#include "data/pieces.svg.inc"
};

static const unsigned char parts[] = {
#include "data/diagram.svg.inc"
};

/* The square that is shown in ROW and COLUMN, both from 0 at the top left. */
static pt_square square_shown_at(const pt_diagram *diagram, unsigned row, unsigned column)
{
    return pt_square_at(column, row) ^ (diagram->flip ? 7U : 56U);
}

/* The squares where MOVE starts and ends. For castling they are those of the king. */
static pt_bitboard highlighted_squares(pt_move move)
{
    if (move == PT_NO_MOVE || move == PT_NULL_MOVE)
        return 0;
    bool castles = pt_move_kind(move) == PT_MOVE_CASTLE;
    return pt_bit(pt_move_from(move)) |
           pt_bit(castles ? pt_castle_king_target(move) : pt_move_to(move));
}

/* Both sides get the solid figurines, because the square would show through the hollow ones. The
 * variation selector after the pawn keeps terminals from drawing it as an emoji. */
static void add_figurine(pt_buffer *out, const pt_diagram *diagram, pt_square square)
{
    static const char *const figurines[PT_ROLES] = {" ", "♟\uFE0E", "♞", "♝", "♜", "♛", "♚"};
    static const int backgrounds[2][2] = {{180, 137}, {143, 101}}; /* [highlighted][dark] */
    static const int foregrounds[2] = {231, 16};
    bool highlighted = highlighted_squares(diagram->last) & pt_bit(square);
    bool dark = PT_DARK_SQUARES & pt_bit(square);
    pt_buffer_printf(out, "\033[48;5;%d;38;5;%dm %s ", backgrounds[highlighted][dark],
                     foregrounds[pt_color_at(diagram->pos, square)],
                     figurines[pt_role_at(diagram->pos, square)]);
}

void pt_diagram_state(pt_buffer *out, const pt_position *pos, const char *separator)
{
    for (pt_color side = PT_WHITE; side <= PT_BLACK; side++) {
        pt_buffer_add_string(out, side == PT_BLACK ? separator : "");
        char letters[PT_FEN_SIZE];
        pt_text pocket = pt_text_between(letters, pt_pocket_format(letters, pos, side));
        if (pt_variants[pos->variant].has_pockets)
            pt_buffer_printf(out, "%s's pocket: %.*s", pt_color_name(side),
                             PT_TEXT_ARG(pocket.size ? pocket : PT_TEXT("empty")));
        else
            pt_buffer_printf(out, "%s's checks: %u", pt_color_name(side), pos->state.checks[side]);
    }
}

void pt_diagram_text(pt_buffer *out, const pt_diagram *diagram, bool color)
{
    for (unsigned row = 0; row < 8; row++) {
        pt_buffer_printf(out, "%u ", 1 + pt_rank_of(square_shown_at(diagram, row, 0)));
        for (unsigned column = 0; column < 8; column++) {
            pt_square square = square_shown_at(diagram, row, column);
            if (color)
                add_figurine(out, diagram, square);
            else
                pt_buffer_printf(
                    out, " %c",
                    pt_role_at(diagram->pos, square) ? pt_piece_letter(diagram->pos, square) : '.');
        }
        pt_buffer_add_string(out, color ? "\033[0m\n" : "\n");
    }
    pt_buffer_add_string(out, color ? " " : "  ");
    for (unsigned column = 0; column < 8; column++)
        pt_buffer_printf(out, "%*c", color ? 3 : 2,
                         (char)('a' + pt_file_of(square_shown_at(diagram, 0, column))));
    pt_buffer_add_char(out, '\n');
    if (pt_has_variant_state(diagram->pos->variant)) {
        pt_buffer_add_char(out, '\n');
        pt_diagram_state(out, diagram->pos, "\n");
        pt_buffer_add_char(out, '\n');
    }
}

pt_text pt_piece_drawings(void)
{
    return PT_EMBEDDED(pieces);
}

static void add_svg_part(pt_buffer *out, const pt_diagram *diagram, pt_text part, pt_square square)
{
    /* square_shown_at is its own inverse, so this gives the row and column of SQUARE. */
    pt_square place = square_shown_at(diagram, pt_rank_of(square), pt_file_of(square));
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

/* Appends the strip on SIDE's edge of the board, with its pocket or the checks that it has given.
 * Each check is shown as the king that it attacked. */
static void add_svg_strip(pt_buffer *out, const pt_diagram *diagram, pt_color side)
{
    const pt_variant_state *state = &diagram->pos->state;
    const pt_text template = PT_EMBEDDED(parts);
    const pt_slot y = {"y", pt_text_of(side == diagram->flip ? "800" : "-100"), PT_SLOT_TEXT};
    pt_template_fill(out, pt_template_part(template, "strip"), &y, 1);
    for (unsigned role = PT_KING, column = 0; role >= PT_PAWN; role--) {
        unsigned number = role == PT_KING ? state->checks[side] : state->pockets[side][role];
        if (!number)
            continue;
        char x[20];
        char count[20];
        const pt_slot slots[] = {
            y,
            {"x", pt_text_between(x, pt_write_unsigned(x, column++ * 140)), PT_SLOT_TEXT},
            {"count", pt_text_between(count, pt_write_unsigned(count, number)), PT_SLOT_TEXT},
            {"role", pt_text_of(pt_role_name((pt_role)role)), PT_SLOT_TEXT},
            {"color", pt_text_of(pt_color_words[role == PT_KING ? pt_opponent(side) : side]),
             PT_SLOT_TEXT},
        };
        pt_template_fill(out, pt_template_part(template, "counted"), slots, PT_COUNT(slots));
    }
}

void pt_diagram_svg_content(pt_buffer *out, const pt_diagram *diagram)
{
    const pt_position *pos = diagram->pos;
    const pt_text template = PT_EMBEDDED(parts);
    pt_square corner = square_shown_at(diagram, 7, 0);
    const struct {
        const char *part;
        pt_bitboard squares;
    } layers[] = {
        {"last", highlighted_squares(diagram->last)},
        {"check", pt_checkers(pos) ? pt_pieces(pos, pos->turn, PT_KING) : 0},
        {"rank", pt_file_squares(pt_file_of(corner))},
        {"file", pt_rank_squares(pt_rank_of(corner))},
        {"piece", pt_occupied(pos)},
    };
    for (size_t i = 0; i < PT_COUNT(layers); i++) {
        pt_text part = pt_template_part(template, layers[i].part);
        for (pt_bitboard rest = layers[i].squares; rest;)
            add_svg_part(out, diagram, part, pt_pop_lsb(&rest));
    }
    for (pt_color side = PT_WHITE; pt_has_variant_state(pos->variant) && side <= PT_BLACK; side++)
        add_svg_strip(out, diagram, side);
}

void pt_diagram_svg(pt_buffer *out, const pt_diagram *diagram)
{
    const pt_position *pos = diagram->pos;
    const pt_text template = PT_EMBEDDED(parts);
    char fen[PT_FEN_SIZE];
    bool has_strips = pt_has_variant_state(pos->variant);
    const pt_slot head[] = {
        {"box", pt_text_of(has_strips ? "0 -100 800 1000" : "0 0 800 800"), PT_SLOT_TEXT},
        {"height", pt_text_of(has_strips ? "500" : "400"), PT_SLOT_TEXT},
        {"fen", pt_text_between(fen, pt_fen_format(fen, pos)), PT_SLOT_TEXT},
        {"pieces", pt_piece_drawings(), PT_SLOT_MARKUP}};
    pt_template_fill(out, pt_template_part(template, "head"), head, PT_COUNT(head));
    pt_diagram_svg_content(out, diagram);
    pt_buffer_add_text(out, pt_template_part(template, "tail"));
}
