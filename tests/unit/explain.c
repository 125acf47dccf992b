/* The reasons given for a move that cannot be played. */
#include "positions.h"

static const struct {
    const char *sentence;
    pt_variant variant;
    const char *fen, *move, *reason;
} rows[] = {
    {"an ambiguous move lists its readings", PT_CHESS, "7k/8/8/8/8/5N2/8/KN6 w", "Nd2",
     "it could be Nbd2 or Nfd2"},
    {"nothing follows mate", PT_CHESS, "R6k/8/6K1/8/8/8/8/8 b", "Kh7",
     "the game has ended in checkmate"},
    {"nothing follows stalemate", PT_CHESS, "7k/5Q2/8/8/8/8/8/K7 b", "Kh7",
     "the game has ended in stalemate"},
    {"a check cannot be passed over", PT_CHESS, "R6k/8/8/8/8/8/8/K7 b", "--",
     "the king is in check from the rook on a8"},
    {"castling needs its right", PT_CHESS, "k7/8/8/8/8/8/8/4K2R w", "O-O",
     "the king or that rook has moved, or the rook was captured"},
    {"castling needs a free way", PT_CHESS, "7k/8/8/8/8/8/8/RN2K3 w Q", "O-O-O",
     "the knight on b1 is in the way"},
    {"castling is no answer to a check", PT_CHESS, "k3r3/8/8/8/8/8/8/4K2R w K", "O-O",
     "the king is in check from the rook on e8"},
    {"castling crosses no attacked square", PT_CHESS, "k7/8/b7/8/8/8/8/4K2R w K", "O-O",
     "the king would cross f1, which the bishop on a6 attacks"},
    {"castling ends on no attacked square", PT_CHESS, "k5r1/8/8/8/8/8/8/4K2R w K", "O-O",
     "the king would land on g1, which the rook on g8 attacks"},
    {"castling by squares is explained as castling", PT_CHESS, "k7/8/b7/8/8/8/8/4K2R w K", "Ke1-g1",
     "the king would cross f1, which the bishop on a6 attacks; perhaps Rh1–g1"},
    {"shatranj has no castling", PT_SHATRANJ, "kr6/8/8/8/8/8/8/4K2R w", "O-O",
     "shatranj has no castling"},
    {"a king steps into no attack", PT_CHESS, "k4r2/8/8/8/8/8/8/4K3 w", "Kf2",
     "the king would stand on f2, which the rook on f8 attacks"},
    {"a check must be met", PT_CHESS, "k3r3/8/8/8/8/8/P7/4K3 w", "a3",
     "it does not stop the check from the rook on e8"},
    {"a pin is named", PT_CHESS, "k3r3/8/8/8/8/8/4N3/4K3 w", "Nc3",
     "the knight on e2 is pinned by the rook on e8"},
    {"only a pawn is promoted", PT_CHESS, "8/4R3/8/k7/8/8/8/4K3 w", "e7e8q",
     "the rook on e7 cannot be promoted; perhaps Re7–e8"},
    {"in shatranj a pawn becomes only a fers", PT_SHATRANJ, "8/4P3/8/kp6/8/8/8/4K3 w", "e8=R",
     "a pawn cannot become a rook; perhaps e8=Q"},
    {"en passant may not open a rank", PT_CHESS, "8/8/8/KPp4r/8/8/8/7k w - c6", "bxc6",
     "capturing en passant would leave the king in check"},
    {"a blocker is named", PT_CHESS, START, "Bc4",
     "the bishop on f1 is blocked by the pawn on e2; perhaps c4"},
    {"a pawn does not take ahead", PT_CHESS, "k7/8/8/4p3/4P3/8/8/K7 w", "e5",
     "the pawn on e4 is blocked by the pawn on e5"},
    {"a pawn goes aside only to take", PT_CHESS, "k7/8/8/8/4P3/8/8/K7 w", "exd5",
     "there is nothing to capture on d5; perhaps e5"},
    {"a piece does not take its own", PT_CHESS, START, "Ne2", "White's own pawn stands on e2"},
    {"the only piece of its kind is named", PT_CHESS, "k7/8/8/8/8/8/8/KN6 w", "Nh5",
     "the knight on b1 cannot reach h5"},
    {"an empty origin is named", PT_CHESS, START, "Nh1-f3",
     "White has no knight on h1; perhaps Ng1–f3"},
    {"a missing kind of piece is named", PT_CHESS, "k7/8/8/8/8/8/8/KN6 w", "Qh5",
     "White has no queen"},
    {"a wrong file of origin is named", PT_CHESS, START, "Nef3",
     "White has no such knight that can reach f3; perhaps Nf3"},
    {"the other side's move hints at a lost one", PT_CHESS, START, "Nf6",
     "White has no knight that can reach f6; perhaps Nf3; Black could play it, so a move may be "
     "missing"},
};

static void expect_reason(const pt_position *pos, const pt_move_spec *spec, const char *reason)
{
    pt_buffer out = {0};
    pt_move move = PT_NO_MOVE;
    EXPECT(pt_move_spec_resolve(pos, spec, &move) != PT_OK);
    pt_move_spec_explain(pos, spec, &pt_english, &out);
    EXPECT_TEXT(pt_buffer_text(&out), reason);
    pt_buffer_free(&out);
}

/* Descriptive notation has such specs. */
static void explains_vague_clues(void)
{
    pt_position pos = position_in(PT_CHESS, "k7/8/8/3p4/4P3/8/8/K7 w");
    pt_move_spec spec = {.from = PT_ALL_SQUARES, .role = PT_PAWN, .victim = PT_KNIGHT};
    spec.to = PT_ALL_SQUARES;
    expect_reason(&pos, &spec, "no legal move fits it");
    spec.to = pt_bit(pt_square_at(3, 4));
    expect_reason(&pos, &spec, "there is no knight on d5; perhaps exd5");
}

int main(void)
{
    for (size_t i = 0; i < PT_COUNT(rows); i++) {
        pt_position pos = position_in(rows[i].variant, rows[i].fen);
        pt_text text = pt_text_of(rows[i].move);
        pt_move_spec spec;
        REQUIRE(pt_move_spec_take(&pt_english, &text, &spec));
        expect_reason(&pos, &spec, rows[i].reason);
        tap_report(rows[i].sentence);
    }
    tap_run("a move named by its victim is explained", explains_vague_clues);
    return tap_finish();
}
