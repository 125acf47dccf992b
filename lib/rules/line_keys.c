#include "rules/line_keys.h"

#include "rules/zobrist.h"

/* Polyglot has the black and the white pawn in the rows 0 and 1, then the knights, and so on. */
enum {
    PAWN_ROWS = 2,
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
    board->castling = board->guarded = castling;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++) {
        board->state_keys[color] = pt_state_key(castling, PT_NO_SQUARE, color, PT_CHESS);
        if (castling & pt_relative_rank(color, 0))
            board->guarded |= kings & pt_relative_rank(color, 0);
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
    if (board->castling & lost)
        set_castling(board, board->castling & ~lost, board->guarded & ~board->castling);
}

/* Whether a pawn makes a double step to the side of an enemy pawn, or to the square that follows or
 * precedes one. The three conditions are joined in one number, because the CPU could not predict a
 * branch for each. */
PT_HOT_INLINE bool may_allow_en_passant(const pt_key_board *board, size_t from, size_t to)
{
    size_t enemy = board->pieces[from] ^ 1U;
    size_t neighbours =
        (board->pieces[(to - 1) & 63] ^ enemy) * (board->pieces[(to + 1) & 63] ^ enemy);
    return ((from ^ to ^ 16) | enemy / PAWN_ROWS | neighbours) == 0;
}

/* The slow path. TURN is the side to move after MOVE. */
__attribute__((noinline)) static uint64_t key_after_any_move(pt_key_board *board, pt_color turn,
                                                             pt_move move)
{
    bool is_double_step = may_allow_en_passant(board, pt_move_from(move), pt_move_to(move));
    play_on_key_board(board, pt_opponent(turn), move);
    return is_double_step ? key_after_double_step(board, turn, pt_move_to(move))
                          : board->placement ^ board->state_keys[turn];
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
    size_t turn = start->turn;
    *keys++ = pt_key_from(board.placement, start);
    for (const pt_move *move = moves; move < moves + count; move++, keys++) {
        size_t from = *move & 63;
        size_t to = *move >> 6; /* above 63 if the move has a kind */
        size_t row = board.pieces[from];
        turn ^= 1;
        if (PT_UNLIKELY(to > 63 || ((board.guarded >> from | board.guarded >> to) & 1) ||
                        may_allow_en_passant(&board, from, to))) {
            *keys = key_after_any_move(&board, (pt_color)turn, *move);
            continue;
        }
        uint64_t number = pt_polyglot_numbers[64 * row + to];
        board.placement ^= board.numbers[from] ^ board.numbers[to] ^ number;
        board.numbers[from] = 0;
        board.numbers[to] = number;
        board.pieces[from] = NO_PIECE_ROW;
        board.pieces[to] = (uint8_t)row;
        *keys = board.placement ^ board.state_keys[turn];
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
