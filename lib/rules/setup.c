#include "rules/setup.h"

void pt_setup_clear(pt_setup *setup, pt_variant variant)
{
    *setup =
        (pt_setup){.unchecked = {.variant = variant, .ep_square = PT_NO_SQUARE, .move_number = 1}};
}

pt_bitboard pt_possible_castling(const pt_position *pos, pt_variant variant)
{
    const pt_castling_style style = pt_variants[variant].castling;
    pt_bitboard possible = 0;
    for (pt_color color = PT_WHITE; color <= PT_BLACK && style != PT_CASTLING_NONE; color++) {
        pt_bitboard king = pt_pieces(pos, color, PT_KING) & pt_relative_rank(color, 0);
        pt_bitboard rooks =
            pt_pieces(pos, color, PT_ROOK) & pt_relative_rank(color, 0) & pos->castling;
        if (style == PT_CASTLING_STANDARD) {
            king &= pt_file_squares(4);
            rooks &= PT_FILE_A | PT_FILE_H;
        }
        if (!king)
            continue;
        pt_bitboard west = rooks & (king - 1);
        pt_bitboard east = rooks & ~west;
        possible |= (west ? pt_bit(pt_lsb(west)) : 0) | (east ? pt_bit(pt_msb(east)) : 0);
    }
    return possible;
}

static bool follows_double_step(const pt_position *pos)
{
    pt_color them = pt_opponent(pos->turn);
    pt_bitboard ep_square = pt_bit(pos->ep_square) & pt_relative_rank(them, 2);
    return pt_variants[pos->variant].double_step &&
           (pt_forward(them, ep_square) & pt_pieces(pos, them, PT_PAWN)) &&
           !((ep_square | pt_forward(pos->turn, ep_square)) & pt_occupied(pos));
}

/* Whether the side that is not to move is in check. */
static bool has_opposite_check(const pt_position *pos)
{
    pt_color them = pt_opponent(pos->turn);
    if (!pt_has_general_moves(pos->variant))
        return pt_attackers(pos, pt_king(pos, them), pos->turn, pt_occupied(pos));
    pt_position passed = *pos;
    passed.turn = them;
    return pt_checkers(&passed);
}

static unsigned king_errors(const pt_position *pos)
{
    const pt_variant_rules *rules = &pt_variants[pos->variant];
    if (rules->has_right_kings && !rules->has_right_kings(pos))
        return PT_SETUP_VARIANT_KINGS;
    if (!rules->has_right_kings && (pt_popcount(pt_pieces(pos, PT_WHITE, PT_KING)) != 1 ||
                                    pt_popcount(pt_pieces(pos, PT_BLACK, PT_KING)) != 1))
        return PT_SETUP_KINGS;
    return has_opposite_check(pos) ? PT_SETUP_OPPOSITE_CHECK : 0;
}

unsigned pt_setup_validate(const pt_setup *setup, pt_position *pos)
{
    *pos = setup->unchecked;
    pt_position_set_variant(pos, pos->variant);
    unsigned errors = king_errors(pos);
    pt_bitboard no_pawns = PT_BACK_RANKS;
    if (pt_variants[pos->variant].first_rank_pawns)
        no_pawns &= ~(pos->by_color[PT_WHITE] & pt_rank_squares(0));
    if (pos->by_role[PT_PAWN] & no_pawns)
        errors |= PT_SETUP_PAWN_ON_BACK_RANK;

    pos->castling = pt_possible_castling(pos, pos->variant);
    if (setup->lost_castling || pos->castling != setup->unchecked.castling)
        errors |= PT_SETUP_CASTLING;
    if (pos->ep_square != PT_NO_SQUARE && !follows_double_step(pos)) {
        pos->ep_square = PT_NO_SQUARE;
        errors |= PT_SETUP_EN_PASSANT;
    }
    return errors;
}

const char *pt_setup_error_text(unsigned errors)
{
    if (errors & PT_SETUP_KINGS)
        return "each side must have exactly one king";
    if (errors & PT_SETUP_VARIANT_KINGS)
        return "a side has too many or too few kings for this variant";
    if (errors & PT_SETUP_PAWN_ON_BACK_RANK)
        return "a pawn stands on the first or the last rank";
    if (errors & PT_SETUP_OPPOSITE_CHECK)
        return "the side that is not to move is in check";
    if (errors & PT_SETUP_CASTLING)
        return "a castling right is impossible with these pieces";
    return "no pawn can have just crossed the en passant square";
}
