#include "rules/ending.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "rules/moves.h"
#include "rules/zobrist.h"

enum {
    MIN_PLIES_FOR_THREEFOLD = 8 /* each side goes there and back twice */
};

static const struct {
    const char *name, *phrase;
} endings[] = {
    [PT_ONGOING] = {"ongoing", "a game that goes on"},
    [PT_CHECKMATE] = {"checkmate", "checkmate"},
    [PT_STALEMATE] = {"stalemate", "stalemate"},
    [PT_INSUFFICIENT] = {"insufficient", "too few pieces to mate"},
    [PT_BARE_KING] = {"bare-king", "a bare king"},
    [PT_EXPLOSION] = {"explosion", "an exploded king"},
    [PT_THIRD_CHECK] = {"third-check", "a third check"},
    [PT_KING_IN_CENTER] = {"hill", "a king in the centre"},
    [PT_NO_PIECES] = {"no-pieces", "a side with no pieces"},
    [PT_EIGHTH_RANK] = {"eighth-rank", "a king on the eighth rank"},
    [PT_PERPETUAL] = {"perpetual", "perpetual check"},
    [PT_REPETITION] = {"repetition", "a repetition"},
    [PT_FIFTY_MOVES] = {"fifty-moves", "fifty moves with no progress"},
};

const char *pt_ending_name(pt_ending ending)
{
    return endings[ending].name;
}

const char *pt_ending_phrase(pt_ending ending)
{
    return endings[ending].phrase;
}

/* Whether neither side has the pieces to mate, however badly the other plays. */
static bool cannot_mate(const pt_position *pos)
{
    pt_bitboard pieces = pt_occupied(pos) & ~pos->by_role[PT_KING];
    if (pieces == pos->by_role[PT_KNIGHT])
        return !pt_more_than_one(pieces);
    return pieces == pos->by_role[PT_BISHOP] &&
           (!(pieces & PT_DARK_SQUARES) || !(pieces & ~PT_DARK_SQUARES));
}

pt_ending pt_usual_ending(const pt_position *pos, bool is_insufficient)
{
    if (!pt_has_legal_move(pos))
        return pt_checkers(pos) ? PT_CHECKMATE : PT_STALEMATE;
    if (is_insufficient)
        return PT_INSUFFICIENT;
    return pos->halfmove_clock >= 2 * 50 ? PT_FIFTY_MOVES : PT_ONGOING;
}

pt_ending pt_chess_ending(const pt_position *pos)
{
    return pt_usual_ending(pos, cannot_mate(pos));
}

pt_result pt_chess_result(const pt_position *pos, pt_ending ending)
{
    if (ending == PT_CHECKMATE)
        return pos->turn == PT_WHITE ? PT_BLACK_WINS : PT_WHITE_WINS;
    return ending == PT_STALEMATE || ending == PT_INSUFFICIENT ? PT_DRAW : PT_UNFINISHED;
}

void pt_history_free(pt_history *history)
{
    free(history->entries);
    *history = (pt_history){0};
}

unsigned pt_history_add(pt_history *history, const pt_position *pos, uint64_t key)
{
    if (pos->halfmove_clock == 0 && !pt_variants[pos->variant].has_pockets)
        history->count = 0;
    if (!PT_RESERVE(history->entries, history->capacity, history->count + 1))
        return 0;
    unsigned occurrences = 1;
    for (size_t back = 2; back <= history->count; back += 2)
        occurrences += history->entries[history->count - back].key == key;
    history->entries[history->count++] = (struct pt_history_entry){key, pt_checkers(pos) != 0};
    return occurrences;
}

bool pt_history_is_perpetual(const pt_history *history)
{
    const struct pt_history_entry *last = &history->entries[history->count - 1];
    bool always_in_check[2] = {true, true};
    unsigned earlier = 0;
    for (size_t back = 0; back + 1 < history->count && earlier < 2; back++) {
        always_in_check[back % 2] &= (last - back)->in_check;
        earlier += (last - back - 1)->key == last->key;
    }
    return always_in_check[0] || always_in_check[1];
}

/* A cheap test that avoids most replays. MOVES has no capture or pawn move. A position can return
 * only if each square was entered as often as it was left, so the XOR of the moves' squares must
 * come back to 0 twice. If it does not, there is no threefold repetition. */
static bool may_repeat_twice(const pt_move *moves, size_t count)
{
    pt_bitboard changed = 0;
    unsigned returns = 0;
    while (count--) {
        changed ^= pt_bit(pt_move_from(moves[count])) ^ pt_bit(pt_move_to(moves[count]));
        returns += changed == 0;
    }
    return returns >= 2;
}

pt_status pt_line_ending(const pt_position *start, const pt_move *moves, size_t count,
                         const pt_position *last, pt_history *history, pt_ending *ending)
{
    *ending = pt_position_ending(last);
    /* Drops can undo captures and pawn moves. */
    bool has_pockets = pt_variants[last->variant].has_pockets;
    size_t first = has_pockets ? 0 : count - PT_MIN(count, last->halfmove_clock);
    if (count - first < MIN_PLIES_FOR_THREEFOLD ||
        (*ending != PT_ONGOING && *ending != PT_FIFTY_MOVES) ||
        (!has_pockets && !may_repeat_twice(moves + first, count - first)))
        return PT_OK;

    pt_position pos = *start;
    pt_history_clear(history);
    unsigned occurrences = 0;
    for (size_t ply = 0; ply <= count; ply++) {
        if (ply >= first) {
            occurrences = pt_history_add(history, &pos, pt_key(&pos));
            if (!occurrences)
                return PT_ERR_MEMORY;
        }
        if (ply < count)
            pt_play(&pos, moves[ply]);
    }
    if (occurrences >= 3)
        *ending = pt_history_is_perpetual(history) ? PT_PERPETUAL : PT_REPETITION;
    return PT_OK;
}
