/* Moves, set-ups and keys. */
#include "positions.h"
#include "rules/ending.h"
#include "rules/zobrist.h"

/* The counts of chess and Chess960 are published ones; shatranj's are Fairy-Stockfish's. */
static const struct {
    const char *sentence;
    const char *fen;
    pt_variant variant;
    unsigned depth;
    uint64_t count;
} perfts[] = {
    {"perft: the start", START, PT_CHESS, 5, 4865609},
    {"perft: a middle game with every castling", KIWIPETE, PT_CHESS, 4, 4085603},
    {"perft: en passant beside a pin", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", PT_CHESS, 5,
     674624},
    {"perft: promotions that capture",
     "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", PT_CHESS, 4, 422333},
    {"perft: a knight that takes a castling rook",
     "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", PT_CHESS, 3, 62379},
    {"perft: the most moves of a game", "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
     PT_CHESS, 1, 218},
    {"perft: a set-up with more than 256 moves", "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
     PT_CHESS, 1, 265},
    {"perft: Chess960", "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -",
     PT_CHESS960, 4, 326672},
    {"perft: the start of shatranj", SHATRANJ_START, PT_SHATRANJ, 5, 1164248},
    {"perft: no plies are one line", START, PT_CHESS, 0, 1},
};

static const struct {
    const char *sentence;
    const char *fen;
    unsigned errors;
} setups[] = {
    {"a set-up needs both kings", "8/8/8/8/8/8/8/4K3 w - -", PT_SETUP_KINGS},
    {"a side has one king", "4k3/8/8/8/8/8/8/K3K3 w - -", PT_SETUP_KINGS},
    {"no pawn stands on a back rank", "P3k3/8/8/8/8/8/8/4K3 w - -", PT_SETUP_PAWN_ON_BACK_RANK},
    {"the side that has moved is not in check", "4k3/8/8/8/8/8/4R3/4K3 w - -",
     PT_SETUP_OPPOSITE_CHECK},
    {"kings do not touch", "8/8/8/8/8/8/4k3/4K3 w - -", PT_SETUP_OPPOSITE_CHECK},
    {"a castling right needs its rook", "4k3/8/8/8/8/8/8/4K3 w K -", PT_SETUP_CASTLING},
    {"a castling right needs its king at home", "4k3/8/8/8/8/8/4K3/7R w K -", PT_SETUP_CASTLING},
    {"an en passant square needs its pawn", "4k3/8/8/8/8/8/8/4K3 w - e6", PT_SETUP_EN_PASSANT},
    {"an en passant square is the other side's", "4k3/8/8/8/4P3/8/8/4K3 w - e3",
     PT_SETUP_EN_PASSANT},
    {"all errors of a setup are reported at once", "p7/8/8/8/8/8/8/4K3 w Q e6",
     PT_SETUP_KINGS | PT_SETUP_PAWN_ON_BACK_RANK | PT_SETUP_CASTLING | PT_SETUP_EN_PASSANT},
    {"a composer's nine pawns are not an error", "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", 0},
};

static void has_polyglot_keys(void)
{
    static const struct {
        const char *moves;
        uint64_t key;
    } published[] = {
        {"", 0x463b96181691fc9c},
        {"e4", 0x823c9b50fd114196},
        {"e4 d5", 0x0756b94461c50fb0},
        {"e4 d5 e5", 0x662fafb965db29d4},
        {"e4 d5 e5 f5", 0x22a48b5a8e47ff78},
        {"e4 d5 e5 f5 Ke2", 0x652a607ca3f242c1},
        {"e4 d5 e5 f5 Ke2 Kf7", 0x00fdd303c946bdd9},
        {"a4 b5 h4 b4 c4", 0x3c8123ea7b067637},
        {"a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f9b829b279560},
    };
    for (size_t i = 0; i < PT_COUNT(published); i++) {
        pt_position pos = position_after(START, published[i].moves);
        EXPECT_INT(pt_polyglot_key(&pos), published[i].key);
    }
}

static void expect_same(pt_position a, pt_position b, bool same)
{
    EXPECT(pt_position_equal(&a, &b) == same);
    EXPECT((pt_key(&a) == pt_key(&b)) == same);
}

static void tells_positions_apart(void)
{
    expect_same(position_after(START, "e4 e5 Nf3"), position_after(START, "Nf3 e5 e4"), true);
    expect_same(position_after(START, "e3 e5 e4"), position_after(START, "e4 e5"), false);
    expect_same(position_after(START, "e4 e5 Ke2 Ke7 Ke1 Ke8"), position_after(START, "e4 e5"),
                false);
    expect_same(position_after(START, "e4 a6 e5 d5"), position_after(START, "e4 d5 e5 a6"), false);
    expect_same(position_in(PT_CHESS960, START), position_in(PT_CHESS, START), true);
    expect_same(position_in(PT_SHATRANJ, SHATRANJ_START), position_in(PT_CHESS, SHATRANJ_START),
                false);
}

static void ignores_pinned_en_passant(void)
{
    pt_position with = position_in(PT_CHESS, "8/8/8/KPp4r/8/8/8/7k w - c6");
    pt_position without = position_in(PT_CHESS, "8/8/8/KPp4r/8/8/8/7k w - -");
    expect_same(with, without, true);
    EXPECT(pt_polyglot_key(&with) != pt_polyglot_key(&without));
}

/* There a bare king ends the game, which the tests of single moves do not know. */
static bool is_over(const pt_position *pos)
{
    return pt_variants[pos->variant].is_over && pt_variants[pos->variant].is_over(pos);
}

static void visit_all_bits(const pt_position *pos, const pt_move_list *legal)
{
    if (is_over(pos) || pt_key(pos) % 16)
        return;
    size_t count = 0;
    for (unsigned bits = 0; bits <= UINT16_MAX; bits++)
        count += bits != PT_NULL_MOVE && pt_is_legal(pos, (pt_move)bits);
    EXPECT_INT(count, legal->count);
}

static void visit_legality(const pt_position *pos, const pt_move_list *legal)
{
    size_t castlings = 0;
    for (size_t i = 0; i < legal->count; i++) {
        EXPECT(pt_is_legal(pos, legal->moves[i]));
        castlings += pt_move_kind(legal->moves[i]) == PT_MOVE_CASTLE;
    }
    pt_move_list between;
    pt_legal_moves_between(pos, PT_ALL_SQUARES, PT_ALL_SQUARES, &between);
    if (!is_over(pos))
        EXPECT_INT(between.count + castlings, legal->count);
    EXPECT_INT(pt_count_legal_moves(pos), legal->count);
}

static unsigned mates_seen;

static void visit_checks(const pt_position *pos, const pt_move_list *legal)
{
    for (size_t i = 0; i < legal->count; i++) {
        pt_position next = *pos;
        pt_play(&next, legal->moves[i]);
        bool check = pt_checkers(&next) != 0;
        EXPECT(pt_gave_check(&next, legal->moves[i]) == check);
        if (check && !is_over(&next)) {
            EXPECT(pt_is_mated(&next) == (pt_count_legal_moves(&next) == 0));
            mates_seen += pt_is_mated(&next);
        }
    }
}

static void visit_keys(const pt_position *pos, const pt_move_list *legal)
{
    uint64_t placement = pt_placement_key(pos);
    for (size_t i = 0; i < legal->count; i++) {
        pt_position next = *pos;
        pt_play(&next, legal->moves[i]);
        EXPECT_INT(placement ^ pt_placement_change(pos, legal->moves[i]), pt_placement_key(&next));
    }
}

static void visit_mirror(const pt_position *pos, const pt_move_list *legal)
{
    pt_position mirrored = *pos;
    pt_position_swap_colors(&mirrored);
    EXPECT_INT(pt_count_legal_moves(&mirrored), legal->count);
    pt_position_swap_colors(&mirrored);
    EXPECT(pt_position_equal(&mirrored, pos));
}

int main(void)
{
    for (size_t i = 0; i < PT_COUNT(perfts); i++) {
        pt_position pos = position_in(perfts[i].variant, perfts[i].fen);
        EXPECT_INT(pt_perft(&pos, perfts[i].depth), perfts[i].count);
        tap_report(perfts[i].sentence);
    }
    for (size_t i = 0; i < PT_COUNT(setups); i++) {
        pt_fen fen;
        EXPECT_INT(pt_fen_parse(pt_text_of(setups[i].fen), PT_CHESS, &fen, NULL),
                   setups[i].errors & PT_SETUP_FATAL ? PT_ERR_ILLEGAL : PT_OK);
        EXPECT_INT(fen.repaired, setups[i].errors);
        tap_report(setups[i].sentence);
    }
    tap_run("Polyglot's keys are those of its specification", has_polyglot_keys);
    tap_run("turn, castling, en passant and shatranj tell positions apart", tells_positions_apart);
    tap_run("a pinned pawn's en passant counts only for Polyglot", ignores_pinned_en_passant);

    visit_random_games(24, visit_all_bits);
    tap_report("of all 16 bits, just as many are legal as the generator lists");
    visit_random_games(320, visit_legality);
    tap_report("the generator agrees with the tests of single moves and with its count");
    visit_random_games(320, visit_checks);
    EXPECT(mates_seen > 100);
    tap_report("the quick tests of check and mate agree with the generator");
    visit_random_games(80, visit_keys);
    tap_report("a key that follows the moves is the key of the board");
    visit_random_games(80, visit_mirror);
    tap_report("swapping the colours keeps the number of moves, and undoes itself");
    return tap_finish();
}
