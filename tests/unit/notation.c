/* Moves in SAN, coordinate notation and UCI, and positions in FEN. */
#include "notation/move_write.h"
#include "notation/squares.h"
#include "positions.h"

#define CASTLES "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
#define THREE_QUEENS "1k6/8/8/8/4Q2Q/8/8/K6Q w"
#define PROMOTES "3r3k/4P3/8/8/8/8/8/K7 w"

/* Each of the WRITTEN forms, separated by "|", is the move that is written in those three ways. */
static const struct {
    const char *sentence;
    const char *fen, *written;
    const char *san, *coordinate, *uci;
} moves[] = {
    {"a pawn's move has many dashes", START, "e4|e2e4|e2-e4|e2–e4|e2—e4|Pe4", "e4", "e2–e4",
     "e2e4"},
    {"needless origins are read", START, "Nf3|Ngf3|N1f3|Ng1f3|Ng1–f3|g1f3|♘f3", "Nf3", "Ng1–f3",
     "g1f3"},
    {"a capture has many signs", "7k/8/8/3p4/4P3/8/8/K7 w", "exd5|e4:d5|e4xd5|ed5|e4d5", "exd5",
     "e4:d5", "e4d5"},
    {"en passant names the square crossed", "7k/8/8/3pP3/8/8/8/K7 w - d6", "exd6|exd6e.p.|e5d6",
     "exd6", "e5:d6", "e5d6"},
    {"short castling is the king's move in UCI", CASTLES, "O-O|0-0|0–0|e1g1|e1h1", "O-O", "0–0",
     "e1g1"},
    {"long castling is not taken for short", CASTLES, "O-O-O|0-0-0|e1c1|e1a1", "O-O-O", "0–0–0",
     "e1c1"},
    {"castling can give check", "5k2/8/8/8/8/8/8/4K2R w K", "O-O|O-O+", "O-O+", "0–0+", "e1g1"},
    {"in Chess960 the king takes its rook", "k7/8/8/8/8/8/8/5K1R w H", "O-O|f1h1", "O-O", "0–0",
     "f1h1"},
    {"there a king's step is no castling", "k7/8/8/8/8/8/8/5K1R w H", "Kg1|f1g1", "Kg1", "Kf1–g1",
     "f1g1"},
    {"a king may castle and stay", "k7/8/8/8/8/8/8/6KR w H", "O-O|g1h1", "O-O", "0–0", "g1h1"},
    {"a promotion is in lower case in UCI", PROMOTES, "e8=N|e8N|e7e8n|e7–e8N", "e8=N", "e7–e8N",
     "e7e8n"},
    {"a promotion may capture and check", PROMOTES, "exd8=Q|exd8Q+|e7d8q", "exd8=Q+", "e7:d8Q+",
     "e7d8q"},
    {"the file tells two pieces apart first", "7k/8/8/8/8/5N2/8/KN6 w", "Nbd2|N1d2", "Nbd2",
     "Nb1–d2", "b1d2"},
    {"the rank does where the file cannot", "7k/8/8/1R6/8/8/8/KR6 w", "R1b3", "R1b3", "Rb1–b3",
     "b1b3"},
    {"three pieces may need both", THREE_QUEENS, "Qh4e1", "Qh4e1", "Qh4–e1", "h4e1"},
    {"a pinned piece is no rival", "7k/8/8/b7/8/2N5/8/4K1N1 w", "Ne2|Nge2", "Ne2", "Ng1–e2",
     "g1e2"},
    {"a small b is the pawn", "7k/8/8/8/2p5/1P6/8/K4B2 w", "bxc4", "bxc4", "b3:c4", "b3c4"},
    {"mate has its own sign", "7k/8/6K1/8/8/8/8/R7 w", "Ra8|Ra8+|Ra8#", "Ra8#", "Ra1–a8#", "a1a8"},
    {"the null move has three names", START, "--|Z0|0000", "--", "--", "0000"},
};

static const struct {
    const char *sentence;
    const char *fen, *written;
    pt_status status;
} refusals[] = {
    {"what is no move is refused", START, "e9|i4|N|e2-|e4e|O|Jf3|4e", PT_ERR_SYNTAX},
    {"a move that fits two pieces is ambiguous", THREE_QUEENS, "Qe1|Qhe1|Q4e1", PT_ERR_AMBIGUOUS},
    {"a promotion must name its piece", PROMOTES, "e8|e7e8", PT_ERR_AMBIGUOUS},
    {"the piece named must be the one that moves", START, "Bg1f3|Ne2e4|Kf3", PT_ERR_ILLEGAL},
    {"a rook's move from e1 is no castling", "k7/8/8/8/8/8/K7/4R2R w", "O-O|e1h1", PT_ERR_ILLEGAL},
};

static const struct {
    const char *sentence;
    const char *read, *written;
} fens[] = {
    {"an en passant square with no pawn ready is dropped", "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1",
     "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"},
    {"so is one whose pawn is pinned", "8/8/8/KPp4r/8/8/8/7k w - c6 0 2",
     "8/8/8/KPp4r/8/8/8/7k w - - 0 2"},
    {"a legal en passant capture is kept", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1",
     "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1"},
    {"Shredder's castling rights become X-FEN", "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1",
     "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"},
    {"an inner rook keeps its file", "4k3/8/8/8/8/8/8/4K1RR w G - 0 1",
     "4k3/8/8/8/8/8/8/4K1RR w G - 0 1"},
    {"an EPD has its counters as operations", "4k3/8/8/8/8/8/8/4K2R b K - bm Kd7; hmvc 7; fmvn 31;",
     "4k3/8/8/8/8/8/8/4K2R b K - 7 31"},
    {"a board alone is a position", "4k3/8/8/8/8/8/8/4K2R", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"},
    {"move 0 is move 1", "4k3/8/8/8/8/8/8/4K2R w - - 0 0", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"},
};

static void refuses_malformed_fens(void)
{
    static const char *const cases[][2] = {
        {"4k3/8/8/8/8/8/4K3 w", "the board has 7 ranks, not 8"},
        {"4k4/8/8/8/8/8/8/4K3 w", "rank 8 has 9 squares, not 8"},
        {"4k3/8/8/8/8/8/8/4KX2 w", "rank 1 has a character that is not a piece letter"},
        {"4k3/8/8/8/8/8/8/4K3 x", "the side to move must be w or b"},
        {"4k3/8/8/8/8/8/8/4K3 w X", "castling rights must be -, or letters from KQkq or A-H"},
        {"4k3/8/8/8/8/8/8/4K3 w - e9", "the en passant field must be - or a square"},
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        pt_fen fen;
        pt_error error = {""};
        EXPECT_INT(pt_fen_parse(pt_text_of(cases[i][0]), PT_CHESS, &fen, &error), PT_ERR_SYNTAX);
        EXPECT_STRING(error.message, cases[i][1]);
    }
}

/* Valid until the next call. */
static pt_text formatted(pt_position pos, pt_move move, pt_notation notation)
{
    static char text[PT_MOVE_SIZE];
    const pt_style style = {.notation = notation};
    return pt_text_between(text, pt_move_format_and_play(text, &pos, move, &style));
}

static void reads_and_spells(size_t row)
{
    pt_position pos = position_in(PT_CHESS, moves[row].fen);
    pt_text rest = pt_text_of(moves[row].written);
    for (pt_text text; pt_text_split(&rest, '|', &text);) {
        pt_move move = PT_NO_MOVE;
        if (!EXPECT_INT(pt_move_parse(&pos, &pt_english, text, &move), PT_OK)) {
            tap_note("for %.*s", PT_TEXT_ARG(text));
            continue;
        }
        EXPECT_TEXT(formatted(pos, move, PT_SAN), moves[row].san);
        EXPECT_TEXT(formatted(pos, move, PT_COORDINATE), moves[row].coordinate);
        EXPECT_TEXT(formatted(pos, move, PT_UCI), moves[row].uci);
    }
}

static void refuses(size_t row)
{
    pt_position pos = position_in(PT_CHESS, refusals[row].fen);
    pt_text rest = pt_text_of(refusals[row].written);
    for (pt_text text; pt_text_split(&rest, '|', &text);) {
        pt_move move = PT_NO_MOVE;
        if (!EXPECT_INT(pt_move_parse(&pos, &pt_english, text, &move), refusals[row].status))
            tap_note("for %.*s", PT_TEXT_ARG(text));
        EXPECT_INT(move, PT_NO_MOVE);
    }
}

static void visit_moves(const pt_position *pos, const pt_move_list *legal)
{
    for (size_t i = 0; i < legal->count; i++) {
        for (pt_notation notation = PT_SAN; notation <= PT_UCI; notation++) {
            pt_move read = PT_NO_MOVE;
            pt_move_parse(pos, &pt_english, formatted(*pos, legal->moves[i], notation), &read);
            EXPECT_INT(read, legal->moves[i]);
        }
    }
}

static void visit_fens(const pt_position *pos, const pt_move_list *legal)
{
    pt_fen fen;
    REQUIRE(pt_fen_parse(fen_of(pos), pos->variant, &fen, NULL) == PT_OK);
    EXPECT(!fen.repaired && pt_position_equal(&fen.pos, pos));
    EXPECT(fen.pos.halfmove_clock == pos->halfmove_clock &&
           fen.pos.move_number == pos->move_number);
    for (size_t i = 0; i < legal->count; i++) {
        char text[2 * PT_FEN_SIZE];
        pt_position next = *pos;
        pt_play(&next, legal->moves[i]);
        pt_fen_lines_format(text, pos, &legal->moves[i], 1, true)[-1] = '\0';
        EXPECT_TEXT(fen_of(&next), strchr(text, '\n') + 1);
    }
}

static void visit_order(const pt_position *pos, const pt_move_list *legal)
{
    pt_move_list sorted = *legal;
    pt_sort_moves(&sorted);
    char before[PT_MOVE_SIZE] = "";
    for (size_t i = 0; i < sorted.count; i++) {
        char uci[PT_MOVE_SIZE];
        *pt_uci_format(uci, sorted.moves[i], pos->variant) = '\0';
        EXPECT(strcmp(before, uci) < 0);
        memcpy(before, uci, sizeof uci);
    }
}

int main(void)
{
    for (size_t i = 0; i < PT_COUNT(moves); i++) {
        reads_and_spells(i);
        tap_report(moves[i].sentence);
    }
    for (size_t i = 0; i < PT_COUNT(refusals); i++) {
        refuses(i);
        tap_report(refusals[i].sentence);
    }
    for (size_t i = 0; i < PT_COUNT(fens); i++) {
        pt_position pos = position_in(PT_CHESS, fens[i].read);
        EXPECT_TEXT(fen_of(&pos), fens[i].written);
        tap_report(fens[i].sentence);
    }
    tap_run("a malformed FEN is refused with the reason", refuses_malformed_fens);
    visit_random_games(80, visit_moves);
    tap_report("every legal move of random games is read back from each notation");
    visit_random_games(40, visit_fens);
    tap_report("their FENs are read back, and are the same from the writer of lines");
    visit_random_games(40, visit_order);
    tap_report("sorted moves are in the order of their UCI");
    return tap_finish();
}
