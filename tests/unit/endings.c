/* How the board ends a game of chess or of shatranj. */
#include "positions.h"
#include "rules/ending.h"

#define SHUFFLE "Nf3 Nf6 Ng1 Ng8 "
#define CHECKS "Qe8+ Kh7 Qh5+ Kg8 "
#define EXPOSED_KING "6k1/6p1/8/7Q/8/8/rr6/7K w - - 0 1"

typedef struct row {
    const char *sentence;
    const char *fen, *moves;
    pt_ending ending;
    pt_result result;
} row;

static const row chess[] = {
    {"mate wins", START, "f3 e5 g4 Qh4", PT_CHECKMATE, PT_BLACK_WINS},
    {"stalemate draws", "7k/5Q2/8/8/8/8/8/K7 b", "", PT_STALEMATE, PT_DRAW},
    {"bare kings draw", "7k/8/8/8/8/8/8/K7 w", "", PT_INSUFFICIENT, PT_DRAW},
    {"a knight cannot mate", "7k/8/8/8/8/8/8/KN6 w", "", PT_INSUFFICIENT, PT_DRAW},
    {"bishops of one colour cannot mate", "5b1k/8/8/8/8/8/8/K1B1B3 w", "", PT_INSUFFICIENT,
     PT_DRAW},
    {"bishops of both colours can mate", "6bk/8/8/8/8/8/8/K1B5 w", "", PT_ONGOING, PT_UNFINISHED},
    {"two knights can mate", "7k/8/8/8/8/8/8/KNN5 w", "", PT_ONGOING, PT_UNFINISHED},
    {"a knight can mate a king with a knight", "6nk/8/8/8/8/8/8/KN6 w", "", PT_ONGOING,
     PT_UNFINISHED},
    {"a pawn is enough", "7k/8/8/8/8/8/P7/K7 w", "", PT_ONGOING, PT_UNFINISHED},
    {"a second occurrence is nothing", START, SHUFFLE "Nf3 Nf6 Ng1", PT_ONGOING, PT_UNFINISHED},
    {"a third occurrence may be claimed", START, SHUFFLE SHUFFLE, PT_REPETITION, PT_UNFINISHED},
    {"positions repeat, not moves", START, SHUFFLE "Nc3 Nc6 Nb1 Nb8", PT_REPETITION, PT_UNFINISHED},
    {"a lost castling right makes another position", START, "e4 e5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8",
     PT_ONGOING, PT_UNFINISHED},
    {"a lost en passant capture makes another position", START, "e4 a6 e5 d5 " SHUFFLE SHUFFLE,
     PT_ONGOING, PT_UNFINISHED},
    {"a double step that nothing can take does not", START, "e4 e5 " SHUFFLE SHUFFLE, PT_REPETITION,
     PT_UNFINISHED},
    {"a repetition by checks is perpetual", EXPOSED_KING, CHECKS CHECKS, PT_PERPETUAL,
     PT_UNFINISHED},
    {"one quiet move makes it a plain repetition", EXPOSED_KING, CHECKS "Qg5 Kf8 Qh5 Kg8",
     PT_REPETITION, PT_UNFINISHED},
    {"99 quiet plies are nothing", "7k/8/8/8/8/8/8/KR6 w - - 98 80", "Rc1", PT_ONGOING,
     PT_UNFINISHED},
    {"fifty moves may be claimed", "7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rc1", PT_FIFTY_MOVES,
     PT_UNFINISHED},
    {"a pawn's move starts the count again", "7k/8/8/8/8/8/P7/KR6 w - - 99 80", "a3", PT_ONGOING,
     PT_UNFINISHED},
    {"a capture starts the count again", "7k/8/8/8/8/8/8/KRn5 w - - 99 80", "Rxc1", PT_ONGOING,
     PT_UNFINISHED},
    {"mate on the 75th move is mate", "7k/8/6K1/8/8/8/8/R7 w - - 149 99", "Ra8", PT_CHECKMATE,
     PT_WHITE_WINS},
};

static const row shatranj[] = {
    {"shatranj: mate wins", "7k/p7/6K1/8/8/8/8/1R6 w", "Rb8", PT_CHECKMATE, PT_WHITE_WINS},
    {"shatranj: stalemate loses", "7k/5K1p/7P/8/8/8/8/8 b", "", PT_STALEMATE, PT_WHITE_WINS},
    {"shatranj: baring the king wins", "7k/8/8/8/8/8/P7/KRn5 w", "Rxc1", PT_BARE_KING,
     PT_WHITE_WINS},
    {"shatranj: it wins for Black too", "krN5/p7/8/8/8/8/8/7K b", "Rxc8", PT_BARE_KING,
     PT_BLACK_WINS},
    {"shatranj: a last piece out of reach wins", "7k/8/8/8/8/8/8/KRn5 w", "Rxc1", PT_BARE_KING,
     PT_WHITE_WINS},
    {"shatranj: a bare king may still take the last piece", "6nk/8/8/8/8/8/8/K5R1 w", "Rxg8",
     PT_ONGOING, PT_UNFINISHED},
    {"shatranj: taking it draws", "6nk/8/8/8/8/8/8/K5R1 w", "Rxg8 Kxg8", PT_INSUFFICIENT, PT_DRAW},
    {"shatranj: not taking it loses", "6nk/8/8/8/8/8/8/K5R1 w", "Rxg8 Kh7", PT_BARE_KING,
     PT_WHITE_WINS},
    {"shatranj: a guarded last piece wins", "6nk/5K2/8/8/8/8/8/6R1 w", "Rxg8", PT_BARE_KING,
     PT_WHITE_WINS},
    {"shatranj: fifty moves are nothing", "6nk/8/8/8/8/8/8/KR6 w - - 138 99", "Rc1", PT_ONGOING,
     PT_UNFINISHED},
    {"shatranj: seventy may be claimed", "6nk/8/8/8/8/8/8/KR6 w - - 139 99", "Rc1", PT_FIFTY_MOVES,
     PT_UNFINISHED},
    {"shatranj: so may a third occurrence", SHATRANJ_START, SHUFFLE SHUFFLE, PT_REPETITION,
     PT_UNFINISHED},
};

static void run_rows(pt_variant variant, const row *rows, size_t count)
{
    pt_history history = {0};
    for (size_t i = 0; i < count; i++) {
        pt_position start = position_in(variant, rows[i].fen);
        pt_position last = start;
        pt_move moves[32];
        size_t plies = play_all(&last, rows[i].moves, moves);
        pt_ending ending = PT_ONGOING;
        EXPECT_INT(pt_line_ending(&start, moves, plies, &last, &history, &ending), PT_OK);
        EXPECT_STRING(pt_ending_name(ending), pt_ending_name(rows[i].ending));
        EXPECT_INT(pt_forced_result(&last, ending), rows[i].result);
        tap_report(rows[i].sentence);
    }
    pt_history_free(&history);
}

int main(void)
{
    run_rows(PT_CHESS, chess, PT_COUNT(chess));
    run_rows(PT_SHATRANJ, shatranj, PT_COUNT(shatranj));
    return tap_finish();
}
