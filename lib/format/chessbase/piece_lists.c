#include "format/chessbase/piece_lists.h"

static void list_promoted(pt_cb_line *line, pt_role role, pt_square square)
{
    uint8_t *list = line->lists[line->pos.turn][role];
    uint8_t *place = pt_cb_find_listed(list, PT_NO_SQUARE);
    if (place && place < list + PT_CB_LISTED_PIECES)
        *place = (uint8_t)square;
}

static void move_listed(pt_cb_line *line, pt_role role, pt_square from, pt_square to)
{
    uint8_t *place = pt_cb_find_listed(line->lists[line->pos.turn][role], from);
    if (place)
        *place = (uint8_t)to;
}

void pt_cb_number_pieces(pt_cb_line *line, bool is_reversed)
{
    const pt_position *pos = &line->pos;
    uint8_t counts[2][PT_ROLES] = {{0}};
    memset(line->lists, PT_NO_SQUARE, sizeof line->lists);
    for (unsigned i = 0; i < 8; i++) {
        pt_bitboard file = pt_occupied(pos) & pt_file_squares(is_reversed ? 7 - i : i);
        while (file) {
            pt_square square = is_reversed ? pt_msb(file) : pt_lsb(file);
            pt_color color = pt_color_at(pos, square);
            pt_role role = pt_role_at(pos, square);
            file ^= pt_bit(square);
            if (counts[color][role] < (role == PT_PAWN ? PT_CB_LISTED_PAWNS : PT_CB_LISTED_PIECES))
                line->lists[color][role][counts[color][role]++] = (uint8_t)square;
        }
    }
}

void pt_cb_number_usual_pieces(pt_cb_line *line)
{
    static const struct {
        uint8_t count, squares[PT_CB_LISTED_PAWNS];
    } white[PT_ROLES] = {[PT_PAWN] = {8, {8, 9, 10, 11, 12, 13, 14, 15}},
                         [PT_KNIGHT] = {2, {1, 6}},
                         [PT_BISHOP] = {2, {2, 5}},
                         [PT_ROOK] = {2, {0, 7}},
                         [PT_QUEEN] = {1, {3}},
                         [PT_KING] = {1, {4}}};
    memset(line->lists, PT_NO_SQUARE, sizeof line->lists);
    for (size_t role = PT_PAWN; role < PT_ROLES; role++) {
        for (size_t i = 0; i < white[role].count; i++) {
            line->lists[PT_WHITE][role][i] = white[role].squares[i];
            line->lists[PT_BLACK][role][i] = white[role].squares[i] ^ 56;
        }
    }
}

void pt_cb_play(pt_cb_line *line, pt_move move)
{
    pt_position *pos = &line->pos;
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);

    if (pt_captured(pos, move))
        pt_cb_unlist_piece(line, pt_opponent(pos->turn), pt_captured(pos, move),
                           pt_move_kind(move) == PT_MOVE_EN_PASSANT ? to ^ 8 : to);
    if (pt_move_kind(move) == PT_MOVE_CASTLE) {
        move_listed(line, PT_KING, from, pt_castle_king_target(move));
        move_listed(line, PT_ROOK, to, pt_castle_rook_target(move));
    } else if (pt_move_promotion(move)) {
        pt_cb_unlist_piece(line, pos->turn, PT_PAWN, from);
        list_promoted(line, pt_move_promotion(move), to);
    } else if (move != PT_NULL_MOVE) {
        move_listed(line, pt_role_at(pos, from), from, to);
    }
    pt_play(pos, move);
}
