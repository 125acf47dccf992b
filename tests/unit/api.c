/* The public functions of boards, scoresheets and inputs. Databases are in cli/library.sh. */
#include <partie.h>

#include "tap.h"

static pt_board *board;
static pt_scoresheet *sheet;
static pt_input *input;

static const char *or_null(const char *string)
{
    return string ? string : "(null)";
}

#define EXPECT_REPLY(actual, expected) EXPECT_STRING(or_null(actual), expected)

static void open_text(const char *text)
{
    REQUIRE(pt_input_open_memory(input, text, strlen(text)) == PT_RC_OK);
}

static void plays_and_undoes(void)
{
    EXPECT_INT(pt_board_undo(board), PT_RC_END);
    EXPECT_INT(pt_board_play(board, "e4", NULL), PT_RC_OK);
    EXPECT_INT(pt_board_key(board), 0x823c9b50fd114196);
    EXPECT_INT(pt_board_play(board, "1... f7–f5 2. Dh5", "de"), PT_RC_OK);
    EXPECT_REPLY(pt_board_status(board), "check");
    EXPECT_INT(pt_board_piece(board, "h5"), 'Q');
    EXPECT_INT(pt_board_piece(board, "f5"), 'p');
    EXPECT_INT(pt_board_piece(board, "d1") | pt_board_piece(board, "j9"), 0);
    EXPECT_INT(pt_board_undo(board), PT_RC_OK);
    EXPECT_REPLY(pt_board_fen(board),
                 "rnbqkbnr/ppppp1pp/8/5p2/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
}

static void keeps_board_on_failure(void)
{
    EXPECT_INT(pt_board_set(board, NULL, NULL), PT_RC_OK);
    EXPECT_INT(pt_board_play(board, "e4 e5 Ke3", NULL), PT_RC_INVALID);
    EXPECT(strstr(pt_board_error(board), "2. Ke3 is illegal") != NULL);
    EXPECT_INT(pt_board_play(board, "e4", "klingon"), PT_RC_INVALID);
    EXPECT_INT(pt_board_play(board, pt_board_move(board, 20, NULL), NULL), PT_RC_INVALID);
    EXPECT_INT(pt_board_set(board, "8/8/8/8/8/8/8/8 w", NULL), PT_RC_INVALID);
    EXPECT_INT(pt_board_set(board, "e4", "bughouse"), PT_RC_INVALID);
    EXPECT_INT(pt_board_key(board), 0x463b96181691fc9c);
}

static void lists_moves(void)
{
    EXPECT_INT(pt_board_set(board, NULL, "shatranj"), PT_RC_OK);
    EXPECT_INT(pt_board_move_count(board), 16);
    EXPECT_INT(pt_board_set(board, NULL, NULL), PT_RC_OK);
    EXPECT_INT(pt_board_move_count(board), 20);
    const char *first = pt_board_move(board, 2, NULL);
    EXPECT_REPLY(pt_board_move(board, 2, "uci"), "b1a3");
    EXPECT_REPLY(pt_board_move(board, 2, "coordinate:de"), "Sb1–a3");
    EXPECT_REPLY(first, "Na3");
    EXPECT(!pt_board_move(board, 2, "morse") && !pt_board_move(board, 2, "san:xx"));
    EXPECT(!pt_board_move(board, 20, NULL));
    EXPECT_STRING(pt_board_error(board), "there is no move 20");
}

/* Recursion is as deep as the caller asks. */
static uint64_t count_lines(unsigned depth)
{
    uint64_t count = 0;
    for (size_t i = 0; i < pt_board_move_count(board); i++) {
        REQUIRE(pt_board_play(board, pt_board_move(board, i, NULL), NULL) == PT_RC_OK);
        count += depth > 1 ? count_lines(depth - 1) : 1;
        REQUIRE(pt_board_undo(board) == PT_RC_OK);
    }
    return count;
}

static void takes_its_own_strings(void)
{
    EXPECT_INT(pt_board_set(board, "e4", NULL), PT_RC_OK);
    EXPECT_INT(pt_board_set(board, pt_board_fen(board), NULL), PT_RC_OK);
    EXPECT_INT(count_lines(3), 13160);
}

static void reads_games(void)
{
    open_text("[White \"R\xe9ti\"]\n[Black \"?\"]\n\n{a} 1. Nf3 {b} (1. e4 {c}) {d} d5 1-0\n");
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_OK);
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_END);
    EXPECT_REPLY(pt_scoresheet_tag(sheet, "White"), "Réti");
    EXPECT_REPLY(pt_scoresheet_tag_name(sheet, 1), "Black");
    EXPECT(!pt_scoresheet_tag(sheet, "Event") && !pt_scoresheet_tag_name(sheet, 2));
    EXPECT_REPLY(pt_scoresheet_result(sheet), "1-0");
    EXPECT_INT(pt_scoresheet_plies(sheet), 2);
    EXPECT_REPLY(pt_scoresheet_move(sheet, 2, NULL), "d5");
    EXPECT_REPLY(pt_scoresheet_move(sheet, 1, "uci"), "g1f3");
    EXPECT(!pt_scoresheet_move(sheet, 0, NULL) && !pt_scoresheet_move(sheet, 3, NULL));
    EXPECT_REPLY(pt_scoresheet_comment(sheet, 0), "a");
    EXPECT_REPLY(pt_scoresheet_comment(sheet, 1), "b d");
    EXPECT_REPLY(pt_scoresheet_comment(sheet, 2), "");
    EXPECT_INT(pt_scoresheet_to_board(sheet, 3, board), PT_RC_INVALID);
    EXPECT_INT(pt_scoresheet_to_board(sheet, 1, board), PT_RC_OK);
    EXPECT_REPLY(pt_board_fen(board), "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1");
}

static void reads_past_broken_games(void)
{
    enum {
        SOUND_GAMES = 30000 /* for several batches */
    };
    static const char sound[] = "[Event \"?\"]\n\n1. d4 *\n\n";
    static const char rest[] = "[Event \"?\"]\n\n1. e4 Ke7 *\n\n[FEN \"8\"]\n\n*\n\n1. c4 *\n";
    static char text[SOUND_GAMES * (sizeof sound - 1) + sizeof rest];
    for (size_t i = 0; i < SOUND_GAMES; i++)
        memcpy(text + i * (sizeof sound - 1), sound, sizeof sound);
    memcpy(text + sizeof text - sizeof rest, rest, sizeof rest);
    open_text(text);
    size_t games = 0;
    pt_rc rc = PT_RC_OK;
    while ((rc = pt_input_next(input, sheet)) == PT_RC_OK)
        games++;
    EXPECT_INT(games, SOUND_GAMES);
    EXPECT_INT(rc, PT_RC_BROKEN);
    EXPECT(pt_text_starts(pt_text_of(pt_input_error(input)),
                          "<memory>:120003:7: error: 1... Ke7 is illegal"));
    EXPECT_INT(pt_scoresheet_plies(sheet), 1);
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_BROKEN);
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_OK);
    EXPECT_REPLY(pt_scoresheet_move(sheet, 1, NULL), "c4");
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_END);
}

static void refuses_other_input(void)
{
    EXPECT_INT(pt_input_open(input, tap_fixture("no such file")), PT_RC_IO);
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_END);
    EXPECT_INT(pt_input_open_memory(input, "%PDF-1.4\n", 9), PT_RC_FORMAT);
    open_text("Dear reader, there is nothing here.\n");
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_FORMAT);
    EXPECT_STRING(pt_input_error(input), "<memory>: no game was found in it");
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_END);
    open_text("");
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_END);
}

static void takes_options(void)
{
    EXPECT_INT(pt_input_set_option(input, "colour", "red"), PT_RC_INVALID);
    EXPECT_INT(pt_input_set_option(input, "from", "scid"), PT_RC_INVALID);
    EXPECT_INT(pt_input_set_option(input, "from", "pgn"), PT_RC_OK);
    EXPECT_INT(pt_input_set_option(input, "encoding", "CP1251"), PT_RC_OK);
    EXPECT_INT(pt_input_set_option(input, "lang", "de"), PT_RC_OK);
    EXPECT_INT(pt_input_set_option(input, "variant", "shatranj"), PT_RC_OK);
    open_text("[White \"\xd2\xe0\xeb\xfc\"]\n\n1. Le3 *\n");
    EXPECT_INT(pt_input_next(input, sheet), PT_RC_OK);
    EXPECT_REPLY(pt_scoresheet_tag(sheet, "White"), "Таль");
    EXPECT_REPLY(pt_scoresheet_move(sheet, 1, "uci"), "c1e3");
}

static void writes_games(void)
{
    EXPECT_INT(pt_board_set(board, "7k/8/6K1/8/8/8/8/R7 w - - 0 9", NULL), PT_RC_OK);
    EXPECT_INT(pt_board_play(board, "Ra8", NULL), PT_RC_OK);
    EXPECT_INT(pt_scoresheet_from_board(sheet, board), PT_RC_OK);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "White", "A \"B\""), PT_RC_OK);
    EXPECT_INT(pt_scoresheet_add_comment(sheet, 1, "At last."), PT_RC_OK);
    EXPECT_REPLY(pt_scoresheet_text(sheet, "pgn", "san:de"),
                 "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n"
                 "[White \"A \\\"B\\\"\"]\n[Black \"?\"]\n[Result \"1-0\"]\n"
                 "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 9\"]\n[SetUp \"1\"]\n\n"
                 "9. Ta8# {At last.} 1-0\n\n");

    EXPECT_INT(pt_board_set(board, "d4", NULL), PT_RC_OK);
    EXPECT_INT(pt_scoresheet_from_board(sheet, board), PT_RC_OK);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "Site", "Rome"), PT_RC_OK);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "Site", NULL), PT_RC_OK);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "Result", "½-½"), PT_RC_OK);
    EXPECT_REPLY(pt_scoresheet_text(sheet, "json", NULL),
                 "{\"tags\":{\"Result\":\"1/2-1/2\"},\"moves\":[{\"san\":\"d4\",\"uci\":\"d2d4\"}],"
                 "\"result\":\"1/2-1/2\"}\n");
}

static void refuses_what_would_not_read_back(void)
{
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "fen", "8"), PT_RC_INVALID);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "A]", "x"), PT_RC_INVALID);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "", "x"), PT_RC_INVALID);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "White", "\xe9"), PT_RC_INVALID);
    EXPECT_INT(pt_scoresheet_set_tag(sheet, "Result", "won"), PT_RC_INVALID);
    EXPECT_INT(pt_scoresheet_add_comment(sheet, 99, "x"), PT_RC_INVALID);
    EXPECT(!pt_scoresheet_text(sheet, "xml", NULL));
}

int main(void)
{
    static const struct {
        const char *sentence;
        void (*test)(void);
    } tests[] = {
        {"a board plays moves in any notation, and takes them back", plays_and_undoes},
        {"a failure says why, and leaves the board as it was", keeps_board_on_failure},
        {"a board spells its moves, and the strings last", lists_moves},
        {"a board takes its own strings, and counts lines right", takes_its_own_strings},
        {"a game's tags, moves and comments are read", reads_games},
        {"a broken game is told with its line, and reading goes on", reads_past_broken_games},
        {"what holds no games is refused", refuses_other_input},
        {"an input takes the tools' options", takes_options},
        {"a game is made from a board, and written", writes_games},
        {"a scoresheet refuses what would not read back", refuses_what_would_not_read_back},
    };
    for (size_t i = 0; i < PT_COUNT(tests); i++) {
        board = pt_board_new();
        sheet = pt_scoresheet_new();
        input = pt_input_new();
        REQUIRE(board && sheet && input);
        tap_run(tests[i].sentence, tests[i].test);
        pt_board_free(board);
        pt_scoresheet_free(sheet);
        pt_input_free(input);
    }
    return tap_finish();
}
