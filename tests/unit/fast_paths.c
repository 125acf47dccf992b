/* Each fast path gives what the plain code beside it gives. */
#include "random_game.h"

#include "format/pgn/san_cache.h"
#include "format/structural_index.h"
#include "notation/fast_san.h"
#include "notation/fen.h"
#include "notation/move_spec.h"
#include "notation/move_write.h"
#include "rules/fast_replay.h"

enum {
    LONGEST_GAME = 160
};

static pt_fast_replay_fn *fast_replay;

static bool same_state(const pt_position *a, const pt_position *b)
{
    return pt_position_equal(a, b) && memcmp(a->board, b->board, sizeof a->board) == 0 &&
           a->by_color[PT_BLACK] == b->by_color[PT_BLACK] && a->ep_square == b->ep_square &&
           a->halfmove_clock == b->halfmove_clock && a->move_number == b->move_number;
}

/* What the fast replay must make of SPEC: its one move if that is a normal move and the signs are
 * true. */
static pt_move expected_move(const pt_position *pos, const pt_move_spec *spec)
{
    pt_move move = PT_NO_MOVE;
    if (pt_move_spec_resolve(pos, spec, &move) != PT_OK)
        return PT_NO_MOVE;
    pt_position after = *pos;
    pt_play(&after, move);
    bool is_true = spec->capture == (pt_captured(pos, move) != PT_NO_ROLE) &&
                   (!spec->check || pt_checkers(&after));
    return pt_move_kind(move) <= PT_MOVE_CASTLE && is_true ? move : PT_NO_MOVE;
}

/* A run may leave a sound move to the tolerant path, but never plays another. */
static void try_spec(const pt_position *pos, const pt_fast_move *fast, const pt_move_spec *spec)
{
    pt_position after = *pos;
    pt_position expected = *pos;
    pt_move move = PT_NO_MOVE;
    if (fast_replay(&after, &fast, 1, &move)) {
        EXPECT_INT(move, expected_move(pos, spec));
        pt_play(&expected, move);
    } else if (fast->castles && pos->variant == PT_CHESS) {
        EXPECT_INT(expected_move(pos, spec), PT_NO_MOVE);
    }
    EXPECT(same_state(&after, &expected));
}

static void try_any_clues(const pt_position *pos, uint64_t *seed)
{
    for (size_t i = 0; i < 40; i++) {
        pt_square to = (pt_square)tap_below(seed, 64);
        pt_move_spec spec = {.from = i % 4 ? PT_ALL_SQUARES : pt_file_squares((unsigned)i / 4 % 8),
                             .to = pt_bit(to),
                             .role = (pt_role)(PT_PAWN + tap_below(seed, 6)),
                             .capture = (pt_role_at(pos, to) != PT_NO_ROLE) != (i % 7 == 0),
                             .check = i % 5 == 0};
        if (spec.role == PT_PAWN && (spec.to & PT_BACK_RANKS))
            continue;
        pt_fast_move fast = pt_fast_move_of(spec.role, spec.from, to, spec.capture, spec.check);
        spec.from = fast.origins[pos->turn];
        try_spec(pos, &fast, &spec);
    }
    for (size_t i = 0; i < 4; i++) {
        const pt_move_spec spec = {.kind = i % 2 ? PT_SPEC_CASTLE_SHORT : PT_SPEC_CASTLE_LONG,
                                   .check = i / 2};
        const pt_fast_move fast = pt_fast_castling(i % 2, spec.check);
        try_spec(pos, &fast, &spec);
    }
}

static pt_fast_move spec_for(const pt_position *pos, pt_move move)
{
    pt_square from = pt_move_from(move);
    return pt_move_kind(move) == PT_MOVE_CASTLE
               ? pt_fast_castling(pt_castle_is_short(move), false)
               : pt_fast_move_of(pt_role_at(pos, from), pt_bit(from), pt_move_to(move),
                                 pt_captured(pos, move), false);
}

static void runs_agree_with_the_rules(void)
{
    uint64_t seed = 5;
    pt_game game = {0};
    for (size_t i = 0; i < 300; i++) {
        fast_replay = pt_fast_replay_for(i % 2 ? pt_cpu_level() : PT_CPU_PORTABLE);
        random_game(&game, &seed);
        pt_position start = game.start;
        pt_position pos = start;
        pt_fast_move specs[LONGEST_GAME];
        const pt_fast_move *listed[LONGEST_GAME];
        pt_move moves[LONGEST_GAME];
        size_t count = 0;
        for (size_t ply = 0; ply < game.plies && pos.variant != PT_SHATRANJ; ply++) {
            pt_move move = game.moves[ply];
            try_any_clues(&pos, &seed);
            listed[count] = &specs[count];
            specs[count++] = spec_for(&pos, move);
            pt_play(&pos, move);
            pt_position run = start;
            if (pt_move_kind(move) == PT_MOVE_NORMAL ||
                (pt_move_kind(move) == PT_MOVE_CASTLE && pos.variant == PT_CHESS)) {
                EXPECT(fast_replay(&run, listed, count, moves) == count && same_state(&run, &pos));
            } else {
                start = pos;
                count = 0;
            }
        }
    }
    pt_game_free(&game);
}

/* Returns how many of the words of LINE a run plays from FEN. */
static size_t words_played(const char *fen, const char *line)
{
    pt_fen start;
    pt_san_cache *cache = pt_san_cache_new();
    const pt_fast_move *specs[16];
    pt_move moves[16];
    size_t count = 0;
    if (!EXPECT(cache && pt_fen_parse(pt_text_of(fen), PT_CHESS, &start, NULL) == PT_OK)) {
        free(cache);
        return 0;
    }
    for (pt_text word, rest = pt_text_of(line); (word = pt_text_word(&rest)).size;) {
        char bytes[sizeof(uint64_t)] = {0};
        memcpy(bytes, word.data, word.size);
        specs[count++] = pt_san_cache_find(cache, pt_load_le64(bytes), word.size);
    }
    count = fast_replay(&start.pos, specs, count, moves);
    free(cache);
    return count;
}

static void runs_know_the_bars_to_castling(void)
{
    static const char bare[] = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    static const struct {
        const char *fen, *line;
        size_t legal;
    } cases[] = {
        {bare, "O-O O-O-O", 2},
        {bare, "O-O O-O", 1},     /* across the rook's file */
        {bare, "O-O-O O-O-O", 1}, /* likewise */
        {bare, "Rg1 O-O", 1},     /* into check */
        {bare, "Rb1 O-O-O", 2},   /* only the rook crosses an attack */
        {bare, "Ke2 Rb8 Ke1 Ra8 O-O", 4},
        {bare, "Rh2 Rb8 Rh1 Ra8 O-O", 4},
        {bare, "Rh2 Rb8 Rh1 Ra8 O-O-O O-O", 6},
        {bare, "Rxh8+ O-O-O", 1},
        {"r3k2r/8/8/8/8/8/8/RN2K2R w KQkq - 0 1", "O-O-O", 0},
        {"r3k2r/8/8/8/8/8/8/R3K2R w Qkq - 0 1", "O-O", 0},
        {"4k3/8/8/8/8/6n1/7R/4K2R b K - 0 1", "Nxh1 Rxh1 Kd8 O-O", 3},
        {"5k2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O+", 1},
        {"4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O+", 0},
    };
    for (size_t i = 0; i < 2 * PT_COUNT(cases); i++) {
        fast_replay = pt_fast_replay_for(i % 2 ? pt_cpu_level() : PT_CPU_PORTABLE);
        EXPECT_INT(words_played(cases[i / 2].fen, cases[i / 2].line), cases[i / 2].legal);
    }
}

static void lines_are_formatted_as_single_moves_are(void)
{
    uint64_t seed = 7;
    pt_game game = {0};
    for (size_t i = 0; i < 2000; i++) {
        random_game(&game, &seed);
        pt_san_token words[LONGEST_GAME];
        pt_fast_san_fn *format = pt_fast_san_for(i % 2 ? pt_cpu_level() : PT_CPU_PORTABLE);
        format(&game.start, game.moves, game.plies, words);
        pt_position pos = game.start;
        for (size_t ply = 0; ply < game.plies; ply++) {
            char text[PT_MOVE_SIZE];
            const char *end =
                pt_move_format_and_play(text, &pos, game.moves[ply], &(const pt_style){0});
            EXPECT(pt_text_equal((pt_text){words[ply].text, words[ply].size},
                                 pt_text_between(text, end)));
        }
    }
    pt_game_free(&game);
}

static void full_cache_starts_again(void)
{
    pt_san_cache *cache = pt_san_cache_new();
    REQUIRE(cache);
    const uint64_t knight = pt_load_le64("Nf3 \0\0\0");
    for (uint64_t i = 0; i < 4 * (uint64_t)PT_SAN_CACHE_CAPACITY; i++) {
        if (i % (PT_MAX_FAST_MOVES / 2) == 0)
            pt_san_cache_reserve(cache);
        EXPECT(!pt_san_cache_find(cache, 'z' | i << 8, 6));
        const pt_fast_move *spec = pt_san_cache_find(cache, knight, 3);
        EXPECT(spec && spec->role == PT_KNIGHT && spec->target == pt_bit(pt_square_at(5, 2)));
    }
    free(cache);
}

static void comments_are_tidied_at_any_place(void)
{
    static const char *const gaps[] = {" ", "  ", "\n", "\t", " \r\n"};
    static const char letters[] = "abcdefghijklmnopqrst";
    pt_game game = {0};
    for (int size = 2; size < (int)sizeof letters; size++) {
        for (int place = 1; place < size; place++) {
            char written[PT_COUNT(gaps)][32];
            pt_game_clear(&game);
            for (size_t i = 0; i < PT_COUNT(gaps); i++) {
                snprintf(written[i], sizeof written[i], "%.*s%s%.*s", place, letters, gaps[i],
                         size - place, letters + place);
                pt_game_add_comment(&game, pt_text_of(written[i]));
                EXPECT_TEXT(game.annotations[i].text, written[0]);
            }
        }
    }
    pt_game_free(&game);
}

static bool is_marked(const char *at, bool is_first, pt_char_class kind)
{
    char c = *at;
    if (kind == PT_CHAR_DELIMITER)
        return (c && strchr("{;[%*()\xbd", c)) ||
               ((c == '0' || c == '1') && !pt_is_digit(at[1]) &&
                (is_first || (unsigned char)at[-1] < '0' || (at[-1] & 0x80) || at[-1] == '{' ||
                 at[-1] == '}'));
    if (kind == PT_CHAR_BRACE)
        return c == '{' || c == '}';
    return c == '\n' || (kind == PT_CHAR_QUOTE && (c == '"' || c == '\\' || c == '\r'));
}

static void expect_classes(pt_structural_fn *classify)
{
    enum {
        SIZE = 20000
    };
    static char text[SIZE + PT_PADDING];
    uint64_t seed = 6;
    for (size_t i = 0; i < SIZE; i++)
        text[i] = (char)(tap_below(&seed, 3) ? tap_below(&seed, 256) : '0' + tap_below(&seed, 3));
    pt_structural_index marks = {0};
    REQUIRE(pt_structural_build(&marks, classify, (pt_text){text, SIZE}, '\n'));
    size_t lines = 0;
    for (size_t i = 0; i < SIZE; i++) {
        for (pt_char_class kind = 0; kind < PT_CHAR_CLASSES; kind++)
            EXPECT_INT(pt_structural_window(&marks, kind, text + i) & 1,
                       is_marked(text + i, i == 0, kind));
        EXPECT_INT(pt_structural_lines_before(&marks, text + i), lines);
        lines += text[i] == '\n';
    }
    pt_structural_free(&marks);
}

static void classifiers_agree(void)
{
    expect_classes(pt_structural_portable);
    REQUIRE(setenv("PARTIE_CPU", "portable", 1) == 0);
    EXPECT(pt_structural_choose() == pt_structural_portable);
    REQUIRE(setenv("PARTIE_CPU", "sse2", 1) == 0);
    expect_classes(pt_structural_choose());
    REQUIRE(setenv("PARTIE_CPU", "avx2", 1) == 0);
    expect_classes(pt_structural_choose());
    REQUIRE(unsetenv("PARTIE_CPU") == 0);
    expect_classes(pt_structural_choose());
}

int main(void)
{
    tap_run("a run plays what the rules allow, and leaves the position that pt_play does",
            runs_agree_with_the_rules);
    tap_run("a run castles only where the rules allow", runs_know_the_bars_to_castling);
    tap_run("a line is written as its moves are, one by one",
            lines_are_formatted_as_single_moves_are);
    tap_run("a SAN cache that is full starts again", full_cache_starts_again);
    tap_run("a comment is tidied wherever its gap stands", comments_are_tidied_at_any_place);
    tap_run("the structural index is the same for each CPU", classifiers_agree);
    return tap_finish();
}
