/* The rules of chaturaji: one by one, and against the second implementation in random games. */
#include "chaturaji_model.h"
#include "tap.h"

#include "chaturaji/reader.h"

/* A position without dice, from a list such as "rKh4 gPa2", with Red to move. */
static pt_chaturaji_position set_up(const char *pieces)
{
    static const char armies[] = "rgyb", letters[] = PT_CHATURAJI_LETTERS;
    pt_chaturaji_position pos = {0};
    pt_text rest = pt_text_of(pieces);
    for (pt_text word; (word = pt_text_word(&rest)).size;)
        pos.board[(word.data[3] - '1') * 8 + word.data[2] - 'a'] =
            (pt_chaturaji_piece){(uint8_t)(strchr(letters, word.data[1]) - letters),
                                 (uint8_t)(strchr(armies, word.data[0]) - armies)};
    return pos;
}

static bool same_board(const pt_chaturaji_position *a, const pt_chaturaji_position *b)
{
    return memcmp(a->board, b->board, sizeof a->board) == 0;
}

/* Each row plays pairs of squares for one army alone, so that the others need no moves. */
static const struct rule {
    const char *sentence;
    pt_army army;
    const char *before, *moves, *after;
    unsigned score;
    bool is_over;
} rules[] = {
    {"a pawn, a boat, a horse and an elephant score 1, 2, 3 and 4", PT_ARMY_RED,
     "rKh4 gKa1 rEd1 gPd2 yBd3 bHd4 gEd5", "d1d2 d2d3 d3d4 d4d5", "rKh4 gKa1 rEd5", 10, false},
    {"a king may step into an attack", PT_ARMY_RED, "rKh4 gKa1 gEg1", "h4g4", "rKg4 gKa1 gEg1", 0,
     false},
    {"a king scores 5, and an army plays on without its own", PT_ARMY_RED, "rEd1 gKa1 yKa5 bKe8",
     "d1a1", "rEa1 yKa5 bKe8", 5, false},
    {"the army opposite is no ally, and the game ends with one king", PT_ARMY_RED, "rKb4 yKa5",
     "b4a5", "rKa5", 5, true},
    {"a boat jumps", PT_ARMY_RED, "rKh4 gKa1 rBh1 gPg2", "h1f3", "rKh4 gKa1 rBf3 gPg2", 0, false},
    {"a boat that completes a square of boats takes the others", PT_ARMY_RED,
     "rKh4 gKa1 rBf3 gBe5 yBe4 bBd4", "f3d5", "rKh4 gKa1 rBd5", 6, false},
    {"boats on opposite edges make no square", PT_ARMY_RED, "rKh1 gKa1 rBf6 gBh5 yBa5 bBa6", "f6h4",
     "rKh1 gKa1 rBh4 gBh5 yBa5 bBa6", 0, false},
    {"a promotion that completes a square of boats takes nothing", PT_ARMY_GREEN,
     "rKh4 gKe4 rBd5 rPa1 gBa2 yBb2 bBb1", "e4d5", "rKh4 gKd5 rBa1 gBa2 yBb2 bBb1", 2, false},
    {"Red promotes on file a", PT_ARMY_RED, "gKh1 yKh8 rPb1 rPb2 rPb3 rPb4", "b1a1 b2a2 b3a3 b4a4",
     "gKh1 yKh8 rBa1 rHa2 rEa3 rKa4", 0, false},
    {"Green promotes on rank 8", PT_ARMY_GREEN, "rKh1 yKa1 gPe7 gPf7 gPg7 gPh7",
     "e7e8 f7f8 g7g8 h7h8", "rKh1 yKa1 gKe8 gEf8 gHg8 gBh8", 0, false},
    {"Yellow promotes on file h", PT_ARMY_YELLOW, "rKa1 gKa8 yPg7", "g7h7", "rKa1 gKa8 yHh7", 0,
     false},
    {"Black promotes on rank 1", PT_ARMY_BLACK, "rKa1 gKa8 bPc2", "c2c1", "rKa1 gKa8 bEc1", 0,
     false},
    {"a pawn waits while its army has the piece", PT_ARMY_RED, "rKh4 gKh8 rPb4", "b4a4",
     "rKh4 gKh8 rPa4", 0, false},
    {"a waiting pawn is captured as a pawn", PT_ARMY_GREEN, "rKh4 gKb5 rPa4", "b5a4", "rKh4 gKa4",
     1, false},
    {"of two waiting pawns, the left one replaces a captured piece at once", PT_ARMY_GREEN,
     "rKh4 gKd4 rHd5 rPa2 rPa7", "d4d5", "rKh4 gKd5 rHa2 rPa7", 3, false},
    {"a pawn that becomes a king keeps the game going", PT_ARMY_GREEN, "rKh4 gKg4 rPa5", "g4h4",
     "gKh4 rKa5", 5, false},
    {"three kings score 54", PT_ARMY_RED, "rKd1 gKd2 yKd3 bKd4", "d1d2 d2d3 d3d4", "rKd4", 54,
     true},
    {"three kings of two armies score 15", PT_ARMY_RED, "rKd6 gKd7 gPd8 yKc7 bKh1",
     "d6d7 d7d8 d8c7", "rKc7 bKh1", 15, false},
};

static void play_for(pt_chaturaji_position *pos, pt_army army, const char *moves)
{
    pt_text rest = pt_text_of(moves);
    for (pt_text move; (move = pt_text_word(&rest)).size;) {
        pos->plies = army;
        pt_error error;
        if (!EXPECT(pt_chaturaji_read_moves(move, pos, &error) == PT_OK))
            tap_note("%s", error.message);
    }
}

static void test_rule(const struct rule *rule)
{
    pt_chaturaji_position pos = set_up(rule->before), expected = set_up(rule->after);
    play_for(&pos, rule->army, rule->moves);
    EXPECT(same_board(&pos, &expected));
    EXPECT_INT(pos.scores[rule->army], rule->score);
    EXPECT_INT(pt_chaturaji_is_over(&pos), rule->is_over);
    tap_report(rule->sentence);
}

static void needs_own_king_for_54(void)
{
    pt_chaturaji_position pos = set_up("rKc1 rPa4 rEd1 gKb1 yKd3 bKd4");
    play_for(&pos, PT_ARMY_GREEN, "b1c1");
    play_for(&pos, PT_ARMY_RED, "d1c1 c1d1 d1d3 d3d4");
    EXPECT_INT(pos.scores[PT_ARMY_RED], 15);
}

static void loses_turn_without_moves(void)
{
    pt_chaturaji_position pos = set_up("gKa1 yKa8");
    EXPECT_INT(pt_chaturaji_perft(&pos, 1), 1);
    EXPECT_INT(pt_chaturaji_perft(&pos, 4), 3 * 3);
    EXPECT_INT(pt_chaturaji_read_moves(PT_TEXT("- a1a2 a8a7 -"), &pos, NULL), PT_OK);
    pos = set_up("rKa1 gPh2");
    EXPECT_INT(pt_chaturaji_perft(&pos, 1), 0);
}

static void counts_perft(void)
{
    for (unsigned dice = 0; dice <= 2; dice++) {
        pt_chaturaji_position pos = pt_chaturaji_start(dice);
        model game = model_start((int)dice);
        for (unsigned depth = 0; depth <= (dice ? 5U : 3U); depth++)
            EXPECT_INT(pt_chaturaji_perft(&pos, depth), model_perft(&game, depth));
    }
}

static void expect_same_state(const pt_chaturaji_position *pos, const model *game)
{
    for (int square = 0; square < 64; square++) {
        int i = model_at(game, square % 8, square / 8);
        EXPECT_INT(PT_CHATURAJI_LETTERS[pos->board[square].kind],
                   i < 0 ? '.' : game->pieces[i].letter);
        EXPECT(i < 0 || pos->board[square].army == i / 8);
    }
    for (pt_army army = 0; army < PT_ARMIES; army++)
        EXPECT_INT(pos->scores[army], game->score[army]);
    EXPECT_INT(pt_chaturaji_turn(pos), game->army);
    EXPECT_INT(pt_chaturaji_is_over(pos), model_is_over(game));
}

/* Compares the moves for a random throw, and plays one of them in both. */
static void play_in_both(pt_chaturaji_position *pos, model *game, uint64_t *seed)
{
    int thrown = (int)tap_below(seed, 7);
    pt_chaturaji_moves list;
    pt_chaturaji_legal_moves(pos, (unsigned)thrown, &list);
    size_t count = 0;
    for (int from = 0; from < 64; from++) {
        int i = model_at(game, from % 8, from / 8);
        for (int to = 0; i >= 0 && i / 8 == game->army && to < 64; to++) {
            if (model_allows(game, thrown, i, to % 8, to / 8)) {
                EXPECT(count < list.count && list.moves[count].from == from &&
                       list.moves[count].to == to);
                count++;
            }
        }
    }
    EXPECT_INT(list.count, count);
    pt_chaturaji_move move = {0};
    if (list.count) {
        move = list.moves[tap_below(seed, list.count)];
        model_play(game, model_at(game, move.from % 8, move.from / 8), move.to % 8, move.to / 8);
    } else {
        model_end_throw(game);
    }
    pt_chaturaji_play(pos, move);
}

static void agrees_in_random_games(void)
{
    uint64_t seed = 1;
    for (unsigned i = 0; i < 24; i++) {
        pt_chaturaji_position pos = pt_chaturaji_start(i % 3);
        model game = model_start((int)(i % 3));
        while (!tap.failures && !model_is_over(&game) && pos.plies < 800) {
            play_in_both(&pos, &game, &seed);
            expect_same_state(&pos, &game);
            if (pos.plies % 100 == 0)
                EXPECT_INT(pt_chaturaji_perft(&pos, 3), model_perft(&game, 3));
        }
    }
}

int main(void)
{
    for (size_t i = 0; i < PT_COUNT(rules); i++)
        test_rule(&rules[i]);
    tap_run("an army that once lost its king does not score 54", needs_own_king_for_54);
    tap_run("an army with no move loses its turn, and a finished game has no moves",
            loses_turn_without_moves);
    tap_run("perft from the start agrees with the second implementation", counts_perft);
    tap_run("moves, boards, scores and perft agree with it in random games",
            agrees_in_random_games);
    return tap_finish();
}
