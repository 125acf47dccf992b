#include "db/row_moves.h"

#include "notation/fen.h"

bool pt_stored_start(pt_variant variant, pt_text fen, pt_position *pos)
{
    if (fen.size == 0) {
        pt_position_start(pos, variant);
        return true;
    }
    pt_fen parsed;
    if (pt_fen_parse(fen, variant, &parsed, NULL) != PT_OK)
        return false;
    *pos = parsed.pos;
    return true;
}

bool pt_replay_start(pt_replay *replay, const pt_row *row)
{
    replay->rest = row->texts[PT_ROW_MOVES];
    return pt_row_is_plausible(row) && pt_stored_start((pt_variant)row->numbers[PT_ROW_VARIANT],
                                                       row->texts[PT_ROW_START], &replay->pos);
}

/* The kind of a move is not stored, but follows from the position. A king that takes its own rook
 * castles. */
static unsigned kind_of(const pt_position *pos, pt_square from, pt_square to, unsigned promotion)
{
    if (pos->by_color[pos->turn] & pt_bit(to))
        return PT_MOVE_CASTLE;
    if (pt_role_at(pos, from) != PT_PAWN)
        return PT_MOVE_NORMAL;
    if (pt_bit(to) & PT_BACK_RANKS)
        return PT_KNIGHT + promotion;
    bool takes_nothing = pt_file_of(from) != pt_file_of(to) && !pt_role_at(pos, to);
    return takes_nothing ? PT_MOVE_EN_PASSANT : PT_MOVE_NORMAL;
}

pt_move pt_replay_next_long(pt_replay *replay)
{
    if (replay->rest.size < 2)
        return PT_NO_MOVE;
    pt_square to = (uint8_t)replay->rest.data[0] & 63U;
    unsigned second = (uint8_t)replay->rest.data[1];
    pt_square from = second & 63;
    replay->rest = pt_text_after(replay->rest, 2);
    if (second >= PT_STORED_DROP + PT_PAWN && second <= PT_STORED_DROP + PT_QUEEN)
        return pt_drop_of((pt_role)(second - PT_STORED_DROP), to);
    if ((second & ~7U) == PT_STORED_KING_PROMOTION)
        return pt_move_of(pt_square_at(second & 7, replay->pos.turn == PT_WHITE ? 6 : 1), to,
                          PT_MOVE_KING_PROMOTION);
    if (from == to)
        return PT_NULL_MOVE;
    return pt_move_of(from, to, kind_of(&replay->pos, from, to, second >> 6));
}

/* A quick legality test for a move of one byte. True means legal. False means that pt_is_legal must
 * decide. */
PT_HOT_INLINE bool is_surely_legal(const pt_position *pos, pt_move move, bool in_check)
{
    pt_square from = pt_move_from(move);
    pt_square king = pt_king(pos, pos->turn);
    bool promotes = (pt_role_at(pos, from) == PT_PAWN) & ((PT_BACK_RANKS >> pt_move_to(move)) & 1);
    bool takes_own = (pos->by_color[pos->turn] >> pt_move_to(move)) & 1;
    bool is_blocked = (pt_between[from][pt_move_to(move)] & pt_occupied(pos)) != 0;
    if (PT_UNLIKELY(promotes | takes_own | is_blocked | !pt_has_standard_moves(pos->variant)))
        return false;
    if (in_check | (from == king) | pt_may_discover_check(pos, king, from, pt_opponent(pos->turn)))
        return !pt_king_attackers_after(pos, from, pt_move_to(move));
    return true;
}

bool pt_row_read_moves(const pt_row *row, pt_reader *reader)
{
    pt_game *game = &reader->game;
    pt_replay replay;
    game->unplayable = !pt_replay_start(&replay, row);
    if (game->unplayable) {
        pt_position_start(&game->start, PT_CHESS);
        return false;
    }
    game->start = replay.pos;
    size_t plies = (size_t)row->numbers[PT_ROW_PLIES];
    if (!PT_RESERVE(game->moves, game->move_capacity, plies)) {
        game->failed = true;
        return true;
    }
    for (bool in_check = pt_checkers(&replay.pos); game->plies < plies;) {
        size_t size = replay.rest.size;
        pt_move move = pt_replay_next(&replay);
        bool is_short = size - replay.rest.size == 1;
        if (!(is_short && is_surely_legal(&replay.pos, move, in_check)) &&
            !pt_is_legal(&replay.pos, move))
            return false;
        game->moves[game->plies++] = move;
        pt_play(&replay.pos, move);
        in_check = pt_gave_check(&replay.pos, move);
        if (reader->on_position && game->plies % PT_WATCH_INTERVAL == 0 &&
            !reader->on_position(reader->on_position_context, &replay.pos, game->plies)) {
            reader->stopped = true;
            return true;
        }
    }
    return replay.rest.size == 0;
}
