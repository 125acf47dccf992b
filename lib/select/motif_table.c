/* The motifs that are written in C: Lichess's themes, which the field "themes" needs too. */
#include "select/drawing.h"
#include "select/motif.h"
#include "select/played_line.h"

/* Marks the SQUARES of a theme, with an arrow to each enemy piece there from those that attack it.
 */
static void draw_theme(pt_drawing *drawing, const pt_position *pos, pt_square moved,
                       pt_bitboard squares)
{
    pt_draw_squares(drawing, PT_RED, squares);
    pt_bitboard enemies = squares & pos->by_color[pos->turn];
    for (pt_bitboard own = (squares | pt_bit(moved)) & pos->by_color[pt_opponent(pos->turn)];
         own;) {
        pt_square from = pt_pop_lsb(&own);
        pt_draw_arrows(drawing, PT_RED, from, pt_attacks_from(pos, from) & enemies);
    }
}

static bool theme_begins(pt_evaluator *eval, const pt_motif *motif)
{
    pt_played_line line;
    size_t index = eval->ply - 1;
    pt_bitboard squares = pt_eval_played_line(eval, &line)
                              ? pt_theme_begins((pt_theme)motif->number, &line, index)
                              : 0;
    if (squares && eval->drawing)
        draw_theme(eval->drawing, &line.positions[eval->ply], pt_move_to(line.moves[index]),
                   squares);
    return squares != 0;
}

const pt_motif pt_motifs[] = {
#define THEME(constant, name, moves, in_puzzle, in_game, help) {name, theme_begins, constant, help},
#include "tactics/theme_list.h"
#undef THEME
    {0},
};
