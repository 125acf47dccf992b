#include "format/scid/move_codes.h"

#include "rules/moves.h"

/* clang-format off */
#define BY(distance) {(distance), 1, 8, PT_NO_ROLE}
#define PAWN_THREE(sign, role) \
    {7 * (sign), 1, 8, role}, {8 * (sign), 1, 8, role}, {9 * (sign), 1, 8, role}
#define PAWN_STEPS(sign) \
    PAWN_THREE(sign, PT_NO_ROLE), PAWN_THREE(sign, PT_QUEEN), PAWN_THREE(sign, PT_ROOK), \
    PAWN_THREE(sign, PT_BISHOP), PAWN_THREE(sign, PT_KNIGHT), BY(16 * (sign))

/* A rook's code names the new file or the new rank. A bishop's names a diagonal and the new file. */
#define TO_FILE(file) {(file), 0, 8, PT_NO_ROLE}
#define TO_RANK(rank) {8 * (rank), 1, 0, PT_NO_ROLE}
#define RISING(file) {9 * (file), -8, 8, PT_NO_ROLE}
#define FALLING(file) {-7 * (file), 8, 8, PT_NO_ROLE}
#define EIGHT(step) step(0), step(1), step(2), step(3), step(4), step(5), step(6), step(7)

const pt_scid_step pt_scid_steps[PT_ROLES][PT_SCID_CODES] = {
    [PT_NO_ROLE] = {PAWN_STEPS(-1)},
    [PT_PAWN] = {PAWN_STEPS(1)},
    [PT_KNIGHT] = {BY(0), BY(-17), BY(-15), BY(-10), BY(-6), BY(6), BY(10), BY(15), BY(17),
                   BY(0), BY(0), BY(0), BY(0), BY(0), BY(0), BY(0)},
    [PT_BISHOP] = {EIGHT(RISING), EIGHT(FALLING)},
    [PT_ROOK] = {EIGHT(TO_FILE), EIGHT(TO_RANK)},
    [PT_QUEEN] = {EIGHT(TO_FILE), EIGHT(TO_RANK)},
    [PT_KING] = {BY(0), BY(-9), BY(-8), BY(-7), BY(-1), BY(1), BY(7), BY(8), BY(9),
                 BY(0), BY(0), BY(0), BY(0), BY(0), BY(0), BY(0)},
};
/* clang-format on */

/* The king, the other pieces from left to right, and then the pawns. */
static void list_usual_start(pt_scid_pieces *pieces, pt_color color)
{
    static const uint8_t squares[] = {4, 0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#pragma GCC unroll 16
    for (unsigned place = 0; place < PT_SCID_MAX_PIECES; place++)
        pt_scid_put_piece(pieces, color, place, squares[place] ^ (56 * color));
    pieces->counts[color] = PT_SCID_MAX_PIECES;
}

/* The pieces in the order of the FEN, except that the king changes places with the first. */
static bool list_fen(pt_scid_pieces *pieces, const pt_position *pos, pt_color color)
{
    if (pt_popcount(pos->by_color[color]) > PT_SCID_MAX_PIECES || !pt_pieces(pos, color, PT_KING))
        return false;
    for (pt_bitboard mirrored = __builtin_bswap64(pos->by_color[color]); mirrored;)
        pt_scid_put_piece(pieces, color, pieces->counts[color]++, pt_pop_lsb(&mirrored) ^ 56);
    pt_square king = pt_king(pos, color);
    pt_scid_put_piece(pieces, color, pieces->places[king], pieces->squares[color][0]);
    pt_scid_put_piece(pieces, color, 0, king);
    return true;
}

bool pt_scid_board_start(pt_scid_board *board, const pt_position *start, bool has_fen)
{
    board->pos = *start;
    board->pieces = (pt_scid_pieces){0};
    if (has_fen)
        return list_fen(&board->pieces, start, PT_WHITE) &&
               list_fen(&board->pieces, start, PT_BLACK);
    list_usual_start(&board->pieces, PT_WHITE);
    list_usual_start(&board->pieces, PT_BLACK);
    return true;
}

void pt_scid_play(pt_scid_board *board, pt_move move)
{
    pt_scid_pieces *pieces = &board->pieces;
    pt_color us = board->pos.turn;
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    if (pt_move_kind(move) == PT_MOVE_CASTLE) {
        pt_scid_put_piece(pieces, us, pieces->places[to], pt_castle_rook_target(move));
        pt_scid_put_piece(pieces, us, 0, pt_castle_king_target(move));
    } else if (move != PT_NULL_MOVE) {
        pt_square victim = pt_move_kind(move) == PT_MOVE_EN_PASSANT ? to ^ 8 : to;
        if (pt_role_at(&board->pos, victim))
            pt_scid_take_piece(pieces, pt_opponent(us), victim);
        pt_scid_put_piece(pieces, us, pieces->places[from], to);
    }
    pt_play(&board->pos, move);
}

/* The move is not yet known to be legal. */
static pt_move take_piece_move(const pt_scid_board *board, unsigned byte, pt_text *bytes)
{
    const pt_position *pos = &board->pos;
    if (byte >> 4 >= board->pieces.counts[pos->turn])
        return PT_NO_MOVE;
    pt_square from = board->pieces.squares[pos->turn][byte >> 4];
    pt_role role = pt_role_at(pos, from);
    const pt_scid_step *step = &pt_scid_steps_of(pos->turn, role)[byte & 15];
    pt_square to = pt_scid_target(step, from);
    if (role == PT_QUEEN && (byte & 15) == pt_file_of(from) && bytes->size) {
        to = (pt_square)((uint8_t)bytes->data[0] - PT_SCID_SECOND_BYTE);
        *bytes = pt_text_after(*bytes, 1);
    }
    if (to >= 64)
        return PT_NO_MOVE;
    bool is_en_passant = role == PT_PAWN && to == pos->ep_square;
    return pt_move_of(from, to, is_en_passant ? PT_MOVE_EN_PASSANT : step->promotion);
}

pt_move pt_scid_take_move(const pt_scid_board *board, pt_text *bytes)
{
    unsigned byte = (uint8_t)bytes->data[0];
    *bytes = pt_text_after(*bytes, 1);
    if (byte == PT_SCID_CASTLE_LONG || byte == PT_SCID_CASTLE_SHORT) {
        pt_castle castle = pt_try_castle(&board->pos, byte == PT_SCID_CASTLE_SHORT);
        return castle.status == PT_CASTLE_ALLOWED ? castle.move : PT_NO_MOVE;
    }
    pt_move move = byte == PT_SCID_NULL_MOVE ? PT_NULL_MOVE : take_piece_move(board, byte, bytes);
    return pt_is_legal(&board->pos, move) ? move : PT_NO_MOVE;
}

void pt_scid_write_move(pt_buffer *out, const pt_scid_board *board, pt_move move)
{
    if (move == PT_NULL_MOVE) {
        pt_buffer_add_char(out, PT_SCID_NULL_MOVE);
        return;
    }
    if (pt_move_kind(move) == PT_MOVE_CASTLE) {
        pt_buffer_add_char(out,
                           pt_castle_is_short(move) ? PT_SCID_CASTLE_SHORT : PT_SCID_CASTLE_LONG);
        return;
    }
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    const pt_scid_step *steps = pt_scid_steps_of(board->pos.turn, pt_role_at(&board->pos, from));
    unsigned piece = (unsigned)board->pieces.places[from] << 4;
    for (unsigned code = 0; code < PT_SCID_CODES; code++) {
        if (pt_scid_target(&steps[code], from) == to &&
            steps[code].promotion == pt_move_promotion(move)) {
            pt_buffer_add_char(out, (char)(piece | code));
            return;
        }
    }
    pt_buffer_add_char(out, (char)(piece | pt_file_of(from)));
    pt_buffer_add_char(out, (char)(PT_SCID_SECOND_BYTE + to));
}
