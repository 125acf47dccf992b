#include "rules/line_keys.h"

#include "rules/zobrist.h"

/* Polyglot has the black and the white pawn in the rows 0 and 1, then the knights, and so on. */
enum {
    LAST_PAWN_ROW = 1,
    NO_PIECE_ROW = 12
};

static void put_on_key_board(pt_key_board *board, pt_square square, pt_color color, pt_role role)
{
    board->pieces[square] = (uint8_t)(role ? 2 * role - 1 - color : NO_PIECE_ROW);
    board->placement ^= board->numbers[square];
    board->numbers[square] = pt_zobrist_piece(color, role, square);
    board->placement ^= board->numbers[square];
}

static pt_role role_of_row(unsigned row)
{
    return row == NO_PIECE_ROW ? PT_NO_ROLE : (pt_role)(row / 2 + 1);
}

/* KINGS are the squares on which the kings started. */
static void set_castling(pt_key_board *board, pt_bitboard castling, pt_bitboard kings)
{
    pt_position state = {.castling = castling, .ep_square = PT_NO_SQUARE};
    board->castling = board->guarded = castling;
    for (state.turn = PT_WHITE; state.turn <= PT_BLACK; state.turn++) {
        board->state_keys[state.turn] = pt_key_from(0, &state);
        if (castling & pt_relative_rank(state.turn, 0))
            board->guarded |= kings & pt_relative_rank(state.turn, 0);
    }
}

/* The key after a double step to TO, which needs the rules to decide about en passant. */
static uint64_t key_after_double_step(const pt_key_board *board, pt_color turn, pt_square to)
{
    pt_position pos = {.castling = board->castling, .turn = turn, .ep_square = to ^ 8};
    pt_position_set_variant(&pos, PT_CHESS);
    for (pt_square square = 0; square < 64; square++) {
        unsigned row = board->pieces[square];
        if (row == NO_PIECE_ROW)
            continue;
        pos.board[square] = (uint8_t)role_of_row(row);
        pos.by_role[pos.board[square]] |= pt_bit(square);
        pos.by_color[1 - row % 2] |= pt_bit(square);
    }
    return pt_key_from(board->placement, &pos);
}

/* Plays any MOVE of US. */
static void play_on_key_board(pt_key_board *board, pt_color us, pt_move move)
{
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    unsigned kind = pt_move_kind(move);
    if (kind == PT_MOVE_NULL)
        return;
    pt_role role = role_of_row(board->pieces[from]);
    put_on_key_board(board, from, us, PT_NO_ROLE);
    if (kind == PT_MOVE_CASTLE) {
        put_on_key_board(board, to, us, PT_NO_ROLE);
        put_on_key_board(board, pt_castle_king_target(move), us, PT_KING);
        put_on_key_board(board, pt_castle_rook_target(move), us, PT_ROOK);
    } else {
        put_on_key_board(board, to, us, pt_move_promotion(move) ? pt_move_promotion(move) : role);
    }
    if (kind == PT_MOVE_EN_PASSANT)
        put_on_key_board(board, to ^ 8, us, PT_NO_ROLE);
    pt_bitboard lost = pt_bit(from) | pt_bit(to) | (role == PT_KING ? pt_relative_rank(us, 0) : 0);
    set_castling(board, board->castling & ~lost, board->guarded & ~board->castling);
}

static void prepare_hasher(pt_line_hasher *hasher, const pt_position *start)
{
    hasher->start = *start;
    hasher->board = (pt_key_board){0};
    for (pt_square square = 0; square < 64; square++)
        put_on_key_board(&hasher->board, square, pt_color_at(start, square),
                         pt_role_at(start, square));
    set_castling(&hasher->board, start->castling, start->by_role[PT_KING]);
}

void pt_line_keys(pt_line_hasher *hasher, const pt_position *start, const pt_move *moves,
                  size_t count, uint64_t *keys)
{
    if (!pt_is_chess(start->variant)) {
        pt_line_keys_by_playing(start, moves, count, keys);
        return;
    }
    if (!pt_position_equal(start, &hasher->start))
        prepare_hasher(hasher, start);
    pt_key_board board = hasher->board;
    pt_color turn = start->turn;
    *keys++ = pt_key_from(board.placement, start);
    for (size_t ply = 0; ply < count; ply++) {
        pt_move move = moves[ply];
        size_t from = pt_move_from(move);
        size_t to = pt_move_to(move);
        size_t row = board.pieces[from];
        if (PT_UNLIKELY(pt_move_kind(move) | ((board.guarded >> from | board.guarded >> to) & 1))) {
            play_on_key_board(&board, turn, move);
        } else {
            uint64_t number = pt_polyglot_numbers[64 * row + to];
            board.placement ^= board.numbers[from] ^ board.numbers[to] ^ number;
            board.numbers[from] = 0;
            board.numbers[to] = number;
            board.pieces[from] = NO_PIECE_ROW;
            board.pieces[to] = (uint8_t)row;
        }
        turn = pt_opponent(turn);
        keys[ply] = board.placement ^ board.state_keys[turn];

        /* One branch for all conditions is seldom taken, so the CPU predicts it. */
        bool meets_enemy =
            (board.pieces[(to - 1) & 63] == (row ^ 1)) | (board.pieces[(to + 1) & 63] == (row ^ 1));
        if (PT_UNLIKELY(meets_enemy & (row <= LAST_PAWN_ROW) & ((from ^ to) == 16)))
            keys[ply] = key_after_double_step(&board, turn, (pt_square)to);
    }
}

void pt_line_keys_by_playing(const pt_position *start, const pt_move *moves, size_t count,
                             uint64_t *keys)
{
    pt_position pos = *start;
    uint64_t placement = pt_placement_key(&pos);
    for (size_t ply = 0; ply < count; ply++) {
        keys[ply] = pt_key_from(placement, &pos);
        placement ^= pt_placement_change(&pos, moves[ply]);
        pt_play(&pos, moves[ply]);
    }
    keys[count] = pt_key_from(placement, &pos);
}
