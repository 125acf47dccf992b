/* How the board ends a game. */
#ifndef PT_RULES_ENDING_H
#define PT_RULES_ENDING_H

#include "base/status.h"
#include "rules/position.h"

/* Databases store these numbers. */
typedef enum pt_result {
    PT_UNFINISHED,
    PT_WHITE_WINS,
    PT_DRAW,
    PT_BLACK_WINS
} pt_result;

typedef enum pt_ending {
    PT_ONGOING,
    PT_CHECKMATE,
    PT_STALEMATE,
    PT_INSUFFICIENT,
    PT_BARE_KING, /* shatranj */
    /* These let a player claim a draw, so the game may go on. */
    PT_PERPETUAL,
    PT_REPETITION,
    PT_FIFTY_MOVES /* seventy in shatranj */
} pt_ending;

/* "ongoing", "checkmate", "stalemate", "insufficient", "bare-king", "perpetual", "repetition" or
 * "fifty-moves". */
const char *pt_ending_name(pt_ending ending);

/* What POS shows by itself: anything but a repetition or a perpetual check. */
pt_ending pt_position_ending(const pt_position *pos);

/* The result that ENDING forces in POS; PT_UNFINISHED if play may go on. */
pt_result pt_forced_result(const pt_position *pos, pt_ending ending);

/* Shatranj: one king is bare, and cannot bare the other with its next move. */
bool pt_bare_king_has_lost(const pt_position *pos);

/* The positions since the last capture or pawn move. All zeros is an empty history. */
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

/* Adds POS, the next position of the line, and returns how often it has now occurred; 0 if memory
 * ran out. KEY is its pt_key. */
unsigned pt_history_add(pt_history *history, const pt_position *pos, uint64_t key);

/* Whether the last position of HISTORY, which has occurred at least three times, is a perpetual
 * check: one side has checked with every move since its last occurrence but two. */
bool pt_history_is_perpetual(const pt_history *history);

/* How the line of MOVES from START ends. HISTORY is scratch space. *LAST, unless NULL, gets the
 * last position. Fails only for want of memory. */
pt_status pt_line_ending(const pt_position *start, const pt_move *moves, size_t count,
                         pt_history *history, pt_ending *ending, pt_position *last);

/* The same, for a caller who has the LAST position already. */
pt_status pt_line_ending_at(const pt_position *start, const pt_move *moves, size_t count,
                            const pt_position *last, pt_history *history, pt_ending *ending);

#endif
