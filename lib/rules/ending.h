/* Finds out whether the position ends the game: mate, stalemate, insufficient material, repetition
 * and the fifty-move rule. */
#ifndef PT_RULES_ENDING_H
#define PT_RULES_ENDING_H

#include "base/status.h"
#include "rules/position.h"

/* The word for ENDING in fields and in --status, such as "checkmate" or "bare-king". */
const char *pt_ending_name(pt_ending ending);

/* What the board shows at ENDING, as part of a message: "checkmate", "a bare king". */
const char *pt_ending_phrase(pt_ending ending);

/* How POS ends the game under the rules of its variant. One position cannot show a repetition or a
 * perpetual check; pt_line_ending finds those. */
static inline pt_ending pt_position_ending(const pt_position *pos)
{
    return pt_variants[pos->variant].ending(pos);
}

/* The result that ENDING forces in POS, or PT_UNFINISHED if play may go on. */
static inline pt_result pt_forced_result(const pt_position *pos, pt_ending ending)
{
    return pt_variants[pos->variant].result(pos, ending);
}

/* The same two under the rules of chess, for the rows of pt_variants. */
pt_ending pt_chess_ending(const pt_position *pos);
pt_result pt_chess_result(const pt_position *pos, pt_ending ending);

/* Like pt_chess_ending, for a variant that has its own idea of insufficient material. */
pt_ending pt_usual_ending(const pt_position *pos, bool is_insufficient);

/* The Zobrist keys of the positions that can still be repeated, for finding repetitions. A
 * zeroed struct is an empty history. */
typedef struct pt_history {
    struct pt_history_entry {
        uint64_t key;
        bool in_check;
    } * entries;
    size_t count;
    size_t capacity;
} pt_history;

static inline void pt_history_clear(pt_history *history)
{
    history->count = 0;
}

void pt_history_free(pt_history *history);

/* Adds POS, which is the next position of the line and has the pt_key KEY. Returns how often it has
 * now occurred, or 0 if memory ran out. */
unsigned pt_history_add(pt_history *history, const pt_position *pos, uint64_t key);

/* Whether one side gave check with every move while the last position of HISTORY was repeated
 * twice. That position must have occurred at least three times. */
bool pt_history_is_perpetual(const pt_history *history);

/* How the COUNT MOVES from START, which lead to LAST, end the game. Unlike pt_position_ending, it
 * also finds repetitions. HISTORY is scratch space. Fails only if memory runs out. */
pt_status pt_line_ending(const pt_position *start, const pt_move *moves, size_t count,
                         const pt_position *last, pt_history *history, pt_ending *ending);

#endif
