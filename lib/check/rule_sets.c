#include "check/rule_sets.h"

#include "notation/squares.h"
#include "rules/zobrist.h"

const char *const pt_rule_set_names[] = {"fide", "historic", NULL};

enum {
    SHORTEST_SERIES = 4, /* plies: there and back, for both sides */
    TIMES_PLAYED = 4     /* "more than three times" */
};

/* Whether COLOR can force mate against a bare king. That takes a rook, a queen, bishop and knight,
 * bishops of both colours, or three knights. A pawn counts because it can promote. */
static bool has_mating_force(const pt_position *pos, pt_color color)
{
    pt_bitboard bishops = pt_pieces(pos, color, PT_BISHOP);
    pt_bitboard knights = pt_pieces(pos, color, PT_KNIGHT);
    pt_bitboard others = pos->by_color[color] & ~(bishops | knights | pos->by_role[PT_KING]);
    return others || (bishops && knights) || pt_popcount(knights) > 2 ||
           ((bishops & PT_DARK_SQUARES) && (bishops & ~PT_DARK_SQUARES));
}

/* Whether the COUNT moves before END finish with one sequence played TIMES_PLAYED times in a
 * row. */
static bool repeats_series(const pt_move *end, size_t count)
{
    for (size_t series = SHORTEST_SERIES; series * TIMES_PLAYED <= count; series += 2) {
        const pt_move *first = end - series * TIMES_PLAYED;
        if (memcmp(first, first + series, series * (TIMES_PLAYED - 1) * sizeof *first) == 0)
            return true;
    }
    return false;
}

/* Judges POS, the position after PLY moves of GAME. It is the last entry of HISTORY, and has
 * occurred OCCURRENCES times. */
static pt_ending historic_ending(const pt_game *game, size_t ply, const pt_position *pos,
                                 const pt_history *history, unsigned occurrences)
{
    bool drawn = !has_mating_force(pos, PT_WHITE) && !has_mating_force(pos, PT_BLACK);
    if ((drawn || ply == game->plies) && pt_count_legal_moves(pos) == 0)
        return pt_checkers(pos) ? PT_CHECKMATE : PT_STALEMATE;
    if (drawn)
        return PT_INSUFFICIENT;
    bool repeats =
        occurrences >= TIMES_PLAYED && repeats_series(game->moves + ply, history->count - 1);
    /* Checks are perpetual only if the player keeps giving them. If the record goes on, they count
     * only once the moves have been repeated four times. */
    if ((repeats || ply == game->plies) && occurrences >= 3 && pt_history_is_perpetual(history))
        return PT_PERPETUAL;
    return repeats ? PT_REPETITION : PT_ONGOING;
}

pt_status pt_historic_verdict(const pt_game *game, size_t first_ply, pt_history *history,
                              pt_verdict *verdict)
{
    pt_position pos = game->start;
    uint64_t placement = pt_placement_key(&pos);
    pt_history_clear(history);
    for (size_t ply = 0;; ply++) {
        unsigned occurrences = pt_history_add(history, &pos, pt_key_from(placement, &pos));
        if (!occurrences)
            return PT_ERR_MEMORY;
        pt_ending ending =
            ply < first_ply ? PT_ONGOING : historic_ending(game, ply, &pos, history, occurrences);
        if (ending != PT_ONGOING || ply == game->plies) {
            bool repeated = ending == PT_PERPETUAL || ending == PT_REPETITION;
            *verdict =
                (pt_verdict){ending, repeated ? PT_DRAW : pt_forced_result(&pos, ending), ply};
            return PT_OK;
        }
        placement ^= pt_placement_change(&pos, game->moves[ply]);
        pt_play(&pos, game->moves[ply]);
    }
}

pt_status pt_last_verdict(const pt_game *game, pt_rule_set rules, pt_history *history,
                          pt_verdict *verdict)
{
    if (rules == PT_RULES_HISTORIC && pt_is_chess(game->start.variant))
        return pt_historic_verdict(game, game->plies, history, verdict);
    pt_position last;
    pt_game_position(game, game->plies, &last);
    pt_ending ending = PT_ONGOING;
    pt_status status =
        pt_line_ending(&game->start, game->moves, game->plies, &last, history, &ending);
    *verdict = (pt_verdict){ending, pt_forced_result(&last, ending), game->plies};
    return status;
}

const char *pt_status_word(const pt_position *pos, pt_ending ending)
{
    return ending == PT_ONGOING && pt_checkers(pos) ? "check" : pt_ending_name(ending);
}

static bool answers_touch(const pt_position *pos, pt_move move, pt_square square, pt_rule_set rules)
{
    pt_square from = pt_move_from(move);
    pt_square to = pt_move_to(move);
    if (from == square)
        return true;
    /* Under FIDE's laws castling is a move of the king. Under the historic rules the rook moves
     * first, so touching it allows castling. */
    if (pt_move_kind(move) == PT_MOVE_CASTLE)
        return rules == PT_RULES_HISTORIC && to == square;
    if (pt_move_kind(move) == PT_MOVE_EN_PASSANT)
        to = pt_square_at(pt_file_of(to), pt_rank_of(from));
    return rules == PT_RULES_FIDE && to == square && pt_captured(pos, move);
}

void pt_touch_moves(const pt_position *pos, pt_square square, pt_rule_set rules, pt_move_list *list)
{
    pt_legal_moves(pos, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (answers_touch(pos, list->moves[i], square, rules))
            list->moves[kept++] = list->moves[i];
    list->count = kept;
    pt_sort_moves(list);
}

void pt_add_penalty(pt_buffer *out, const pt_position *pos, const pt_style *style)
{
    if (!pt_is_chess(pos->variant) || pt_count_legal_moves(pos) == 0)
        return;
    pt_move_list list;
    pt_touch_moves(pos, pt_king(pos, pos->turn), PT_RULES_HISTORIC, &list);
    if (list.count == 0) {
        pt_buffer_add_string(out, "; there is no penalty, because the king cannot move");
        return;
    }
    pt_buffer_printf(out, "; as the penalty %s must move the king: ", pt_color_name(pos->turn));
    pt_add_move_choices(out, pos, &list, style);
}
