#include "format/chessbase/start.h"

#include "format/chessbase/move_tables.h"
#include "game/setup_tags.h"
#include "rules/setup.h"

/* An empty square is a 0 bit. A piece is a 1 bit, a bit for the colour and three for the role. */
static bool read_board(pt_text bits, pt_position *pos)
{
    static const pt_role roles[8] = {PT_NO_ROLE, PT_KING, PT_QUEEN, PT_KNIGHT,
                                     PT_BISHOP,  PT_ROOK, PT_PAWN};
    size_t at = 0;
    for (unsigned square = 0; square < 64; square++) {
        unsigned code = 0;
        do {
            if (at == 8 * bits.size)
                return false;
            code = code << 1 | ((uint8_t)bits.data[at / 8] >> (7 - at % 8) & 1);
            at++;
        } while (code && code < 16);
        if (code && !roles[code & 7])
            return false;
        if (code)
            pt_put_piece(pos, pt_cb_square(square), (pt_color)(code >> 3 & 1), roles[code & 7]);
    }
    return true;
}

/* Bit 0 of RIGHTS is White's long castling, and bit 1 the short; Black's follow. For Chess960,
 * SQUARES has the two kings and then the rooks, the short side first. They are sometimes wrong, and
 * then the outermost rook castles. */
static void add_castling(pt_position *pos, unsigned rights, pt_text squares)
{
    for (unsigned i = 0; i < 4; i++) {
        pt_color color = (pt_color)(i >> 1);
        bool is_short = i & 1;
        pt_bitboard west = pt_bit(pt_king(pos, color)) - 1;
        pt_bitboard rooks =
            pt_pieces(pos, color, PT_ROOK) & pt_relative_rank(color, 0) & (is_short ? ~west : west);
        pt_bitboard named =
            squares.size ? pt_bit(pt_cb_square((uint8_t)squares.data[2 + (i ^ 1)])) : 0;
        if (rooks && rights >> i & 1)
            pos->castling |=
                rooks & named ? named : pt_bit(is_short ? pt_msb(rooks) : pt_lsb(rooks));
    }
}

const char *pt_cb_read_start(pt_cursor *bytes, pt_position *start)
{
    unsigned flags = (uint8_t)*pt_cursor_bytes(bytes, PT_CB_MOVES_HEAD_SIZE).data;
    bool is_chess960 = (flags & PT_CB_MODE_BITS) >= PT_CB_FIRST_CHESS960_MODE;
    pt_variant variant = is_chess960 ? PT_CHESS960 : PT_CHESS;
    if (!(flags & PT_CB_HAS_SETUP)) {
        pt_position_start(start, variant);
        return NULL;
    }
    pt_setup setup;
    pt_setup_clear(&setup, variant);
    pt_position *pos = &setup.unchecked;
    pt_cursor_byte(bytes);
    unsigned turn_and_file = pt_cursor_byte(bytes);
    unsigned rights = pt_cursor_byte(bytes);
    unsigned move_number = pt_cursor_byte(bytes);
    pt_text board = pt_cursor_bytes(bytes, 24);
    pt_text squares = pt_cursor_bytes(bytes, is_chess960 ? 8 : 0);
    if (bytes->failed || !read_board(board, pos))
        return "its start position is damaged";
    pos->turn = (pt_color)(turn_and_file >> 4 & 1);
    pos->move_number = PT_MAX(move_number, 1U);
    unsigned ep_file = (turn_and_file & 15) - 1;
    if (ep_file < 8)
        pos->ep_square = pt_square_at(ep_file, pos->turn == PT_WHITE ? 5 : 2);
    add_castling(pos, rights, squares);
    unsigned errors = pt_setup_validate(&setup, start) & PT_SETUP_FATAL;
    return errors ? pt_setup_error_text(errors) : NULL;
}

bool pt_cb_is_known_mode(unsigned mode)
{
    return mode < PT_CB_MODES && pt_cb_permutations[mode];
}

void pt_cb_read_start_tags(pt_text moves, pt_game *game)
{
    unsigned flags = moves.size ? (uint8_t)moves.data[0] : 0;
    pt_cursor bytes = pt_cursor_of(moves);
    pt_position start;
    if (flags && pt_cb_is_known_mode(flags & PT_CB_MODE_BITS) && !pt_cb_read_start(&bytes, &start))
        pt_game_set_start(game, &start);
}
