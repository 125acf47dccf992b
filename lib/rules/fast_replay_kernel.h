/* The body of a pt_fast_replay_fn, which is compiled once for each kind of CPU. */
#include "rules/fast_replay.h"
#include "rules/simd_board.h"

/* The one of MEN whose way is clear, or none. */
KERNEL pt_bitboard only_unblocked(pt_bitboard men, const pt_bitboard *ways, pt_bitboard occupied)
{
    pt_bitboard found = 0;
    for (; men; men &= men - 1)
        found |= men & -men & -(pt_bitboard) !(ways[lowest_square(men)] & occupied);
    return pt_more_than_one(found) ? 0 : found;
}

/* Plays CLUE for TURN, which is a constant, or else returns false and changes nothing. */
KERNEL bool play_plain(board *now, pt_color turn, const pt_fast_move *clue, pt_move *move)
{
    board next = *now;
    pt_bitboard mover = clue->origins[turn] & squares_in_set(now, clue->set) & now->men[turn];
    if (PT_UNLIKELY(pt_more_than_one(mover)))
        mover = only_unblocked(mover, clue->between, occupied_on(now));
    if (PT_UNLIKELY(!mover))
        return false;
    const size_t from = lowest_square(mover);
    *move = (pt_move)(clue->move + from);

    /* With the victim gone, the way must be clear. A false victim comes to block it. */
    next.men[!turn] ^= clue->victim;
    if (PT_UNLIKELY((clue->between[from] | clue->target) & occupied_on(&next)))
        return false;
    shift_man(&next, turn, clue->masks, mover, &clue->target);
    if (PT_UNLIKELY(is_in_check(&next, turn)) ||
        (PT_UNLIKELY(clue->check) && !is_in_check(&next, pt_opponent(turn))))
        return false;
    *now = next;
    return true;
}

/* Returns how many clues it has played. COUNT is not 0. */
APART size_t play_while_plain(board *b, pt_color turn, const pt_fast_move *const *clues,
                              size_t count, pt_move *moves)
{
    board now = *b;
    size_t i = 0;
    if (turn == PT_WHITE || (play_plain(&now, PT_BLACK, clues[i], &moves[i]) && ++i < count))
        while (play_plain(&now, PT_WHITE, clues[i], &moves[i]) && ++i < count &&
               play_plain(&now, PT_BLACK, clues[i], &moves[i]) && ++i < count)
            continue;
    *b = now;
    return i;
}

/* The rooks that may still castle on NOW, of those that might in START. */
KERNEL pt_bitboard castling_rights(const pt_position *start, const board *now)
{
    const pt_bitboard unmoved = occupied_on(now) & ~squares_in_set(now, ENTERED);
    pt_bitboard rights = start->castling & unmoved;
    for (pt_color color = PT_WHITE; color <= PT_BLACK; color++)
        rights &= king_on(now, color) & unmoved ? ALL : ~pt_relative_rank(color, 0);
    return rights;
}

/* As play_plain, for castling with king and rook on the squares of ordinary chess. */
KERNEL bool play_castling(board *now, pt_color turn, pt_bitboard rights, const pt_fast_move *clue,
                          pt_move *move)
{
    const pt_square king = pt_square_at(4, 7 * turn);
    const pt_square target = pt_square_at(pt_file_of(pt_move_to(clue->move)), 7 * turn);
    const pt_square crossed = (king + target) / 2;
    const pt_square rook = target > king ? king + 3 : king - 4;
    if (!(rights & pt_bit(rook)) || king_on(now, turn) != pt_bit(king) ||
        (pt_between[king][rook] & occupied_on(now)))
        return false;
    const pt_color them = pt_opponent(turn);
    board next = *now;
    shift_man(&next, turn, role_masks[PT_KING], pt_bit(king), &pt_square_bits[target]);
    shift_man(&next, turn, role_masks[PT_ROOK], pt_bit(rook), &pt_square_bits[crossed]);
    if (is_attacked(now, king, them) || is_attacked(now, crossed, them) ||
        is_attacked(&next, target, them) || (clue->check && !is_in_check(&next, them)))
        return false;
    *now = next;
    *move = pt_move_of(king, rook, PT_MOVE_CASTLE);
    return true;
}

/* Brings the turn and the counts of POS past the COUNT moves, of which there is at least one. */
KERNEL void store_counts(pt_position *pos, const pt_fast_move *const *clues, const pt_move *moves,
                         size_t count)
{
    size_t loud = count; /* the moves up to the last of a pawn, or the last capture */
    while (loud && clues[loud - 1]->role != PT_PAWN && !clues[loud - 1]->victim)
        loud--;
    pos->halfmove_clock = (uint32_t)(count - loud) + (loud ? 0 : pos->halfmove_clock);

    pt_square from = pt_move_from(moves[count - 1]);
    pt_square to = pt_move_to(moves[count - 1]);
    bool leaps = clues[count - 1]->role == PT_PAWN && (from ^ to) == 16;
    pos->ep_square = leaps ? (from + to) / 2 : PT_NO_SQUARE;
    pos->move_number += (uint32_t)((pos->turn + count) / 2);
    pos->turn = (pt_color)((pos->turn + count) % 2);
}

KERNEL size_t play_run(pt_position *pos, const pt_fast_move *const *clues, size_t count,
                       pt_move *moves)
{
    board now = board_of(pos);
    size_t played = 0;
    for (size_t step = 1; step && played < count; played += step) {
        const pt_color turn = (pt_color)((pos->turn + played) % 2);
        step = clues[played]->castles
                   ? play_castling(&now, turn, castling_rights(pos, &now), clues[played],
                                   &moves[played])
                   : play_while_plain(&now, turn, &clues[played], count - played, &moves[played]);
    }
    if (played) {
        pos->castling = castling_rights(pos, &now);
        store_men(pos, &now);
        store_counts(pos, clues, moves, played);
    }
    return played;
}
