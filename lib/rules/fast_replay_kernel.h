/* The implementation of pt_fast_replay_fn, which is compiled once for each kind of CPU. The
 * including file includes fast_replay.h, and defines LANES and the function's name, FAST_REPLAY. */
#include "base/assert.h"
#include "rules/simd_board.h"

/* The only one of PIECES whose path to the target is clear, or 0 if there are none or several. */
KERNEL pt_bitboard only_unblocked(pt_bitboard pieces, const pt_bitboard *between,
                                  pt_bitboard occupied)
{
    pt_bitboard found = 0;
    for (; pieces; pieces &= pieces - 1)
        found |= pieces & -pieces & -(pt_bitboard) !(between[lowest_square(pieces)] & occupied);
    return pt_more_than_one(found) ? 0 : found;
}

/* Plays SPEC for TURN, which must be a compile-time constant. If that fails, it returns false and
 * changes nothing. */
KERNEL bool play_normal(board *now, pt_color turn, const pt_fast_move *spec, pt_move *move)
{
    board next = *now;
    pt_bitboard mover = spec->origins[turn] & squares_in_set(now, spec->set) & now->pieces[turn];
    if (PT_UNLIKELY(pt_more_than_one(mover)))
        mover = only_unblocked(mover, spec->between, occupied_on(now));
    if (PT_UNLIKELY(!mover))
        return false;
    const size_t from = lowest_square(mover);
    *move = (pt_move)(spec->move + from);

    /* With the victim removed, the path and the target must be empty. If the text claims a capture
     * where there is none, the XOR adds a piece, so this test fails too. */
    next.pieces[!turn] ^= spec->victim;
    if (PT_UNLIKELY((spec->between[from] | spec->target) & occupied_on(&next)))
        return false;
    move_piece(&next, turn, spec->masks, mover, &spec->target);
    if (PT_UNLIKELY(is_in_check(&next, turn)) ||
        (PT_UNLIKELY(spec->check) && !is_in_check(&next, pt_opponent(turn))))
        return false;
    *now = next;
    return true;
}

/* Plays moves up to the first that fails, and returns their number. COUNT is not 0. */
KERNEL_NOINLINE size_t play_normal_moves(board *b, pt_color turn, const pt_fast_move *const *specs,
                                         size_t count, pt_move *moves)
{
    board now = *b;
    size_t i = 0;
    if (turn == PT_WHITE || (play_normal(&now, PT_BLACK, specs[i], &moves[i]) && ++i < count))
        while (play_normal(&now, PT_WHITE, specs[i], &moves[i]) && ++i < count &&
               play_normal(&now, PT_BLACK, specs[i], &moves[i]) && ++i < count)
            continue;
    *b = now;
    return i;
}

/* The castling rights of START that remain on the board NOW. */
KERNEL pt_bitboard castling_rights(const pt_position *start, const board *now)
{
    const pt_bitboard unmoved = occupied_on(now) & ~squares_in_set(now, TARGETS);
    pt_bitboard rights = start->castling & unmoved;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        rights &= king_on(now, color) & unmoved ? ALL : ~pt_relative_rank(color, 0);
    return rights;
}

/* Like play_normal, for castling with the king and the rook on their squares of ordinary chess. */
KERNEL bool play_castling(board *now, pt_color turn, pt_bitboard rights, const pt_fast_move *spec,
                          pt_move *move)
{
    const pt_square king = pt_square_at(4, 7 * turn);
    const pt_square target = pt_square_at(pt_file_of(pt_move_to(spec->move)), 7 * turn);
    const pt_square crossed = (king + target) / 2;
    const pt_square rook = target > king ? king + 3 : king - 4;
    if (!(rights & pt_bit(rook)) || king_on(now, turn) != pt_bit(king) ||
        (pt_between[king][rook] & occupied_on(now)))
        return false;
    const pt_color them = pt_opponent(turn);
    board next;
    copy_board(&next, now);
    *move = pt_move_of(king, rook, PT_MOVE_CASTLE);
    move_king_and_rook(&next, turn, *move);
    if (is_attacked(now, king, them) || is_attacked(now, crossed, them) ||
        is_attacked(&next, target, them) || (spec->check && !is_in_check(&next, them)))
        return false;
    copy_board(now, &next);
    return true;
}

/* Updates the turn, the counters and the en passant square of POS after COUNT moves. COUNT is not
 * 0. */
KERNEL void store_counters(pt_position *pos, const pt_fast_move *const *specs, const pt_move *moves,
                           size_t count)
{
    size_t irreversible = count; /* the moves up to the last capture or pawn move */
    while (irreversible && specs[irreversible - 1]->role != PT_PAWN &&
           !specs[irreversible - 1]->victim)
        irreversible--;
    pos->halfmove_clock =
        (uint32_t)(count - irreversible) + (irreversible ? 0 : pos->halfmove_clock);

    const pt_move last = moves[count - 1];
    pos->ep_square =
        pt_ep_square_after(specs[count - 1]->role, pt_move_from(last), pt_move_to(last));
    pos->move_number += (uint32_t)((pos->turn + count) / 2);
    pos->turn = (pt_color)((pos->turn + count) % 2);
}

FOR_CPU size_t FAST_REPLAY(pt_position *pos, const pt_fast_move *const *specs, size_t count,
                           pt_move *moves)
{
    PT_ASSERT(pt_has_standard_moves(pos->variant));
    board now;
    load_pieces(&now, pos);
    size_t played = 0;
    for (size_t step = 1; step && played < count; played += step) {
        const pt_color turn = (pt_color)((pos->turn + played) % 2);
        step = specs[played]->castles
                   ? play_castling(&now, turn, castling_rights(pos, &now), specs[played],
                                   &moves[played])
                   : play_normal_moves(&now, turn, &specs[played], count - played, &moves[played]);
    }
    if (played) {
        pos->castling = castling_rights(pos, &now);
        store_pieces(pos, &now);
        store_counters(pos, specs, moves, played);
    }
    return played;
}
