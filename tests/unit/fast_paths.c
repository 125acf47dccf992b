/* Each fast path gives what the plain code beside it gives. */
#include "random_game.h"

#include "format/marks.h"
#include "notation/clue.h"
#include "rules/run.h"

static pt_run_player *play_run;

static bool same_state(const pt_position *a, const pt_position *b)
{
    return pt_position_equal(a, b) && memcmp(a->board, b->board, sizeof a->board) == 0 &&
           a->by_color[PT_BLACK] == b->by_color[PT_BLACK] && a->passed == b->passed &&
           a->quiet_plies == b->quiet_plies && a->move_number == b->move_number;
}

/* What a run must make of CLUE: its one move if that is plain and the signs are true. */
static pt_move expected_move(const pt_position *pos, const pt_clue *clue)
{
    pt_move move = PT_NO_MOVE;
    if (pt_clue_resolve(pos, clue, &move) != PT_OK)
        return PT_NO_MOVE;
    pt_position after = *pos;
    pt_play(&after, move);
    bool is_true = clue->capture == (pt_captured(pos, move) != PT_NO_ROLE) &&
                   (!clue->check || pt_checkers(&after));
    return pt_move_kind(move) == PT_MOVE_PLAIN && is_true ? move : PT_NO_MOVE;
}

static void try_any_clues(const pt_position *pos, uint64_t *seed)
{
    for (size_t i = 0; i < 40; i++) {
        pt_square to = (pt_square)tap_below(seed, 64);
        pt_clue clue = {.from = i % 4 ? PT_ALL_SQUARES : pt_file_squares((unsigned)i / 4 % 8),
                        .to = pt_bit(to),
                        .role = (pt_role)(PT_PAWN + tap_below(seed, 6)),
                        .capture = (pt_role_at(pos, to) != PT_NO_ROLE) != (i % 7 == 0),
                        .check = i % 5 == 0};
        if (clue.role == PT_PAWN && (clue.to & PT_BACK_RANKS))
            continue;
        pt_plain_clue plain = pt_plain_clue_of(clue.role, clue.from, to, clue.capture, clue.check);
        pt_position after = *pos;
        pt_move move = PT_NO_MOVE;
        /* It may leave a sound move to the tolerant path, but never plays another. */
        if (play_run(&after, &plain, 1, &move))
            EXPECT_INT(move, expected_move(pos, &(pt_clue){.from = plain.origins,
                                                           .to = clue.to,
                                                           .role = clue.role,
                                                           .capture = clue.capture,
                                                           .check = clue.check}));
        else
            EXPECT(same_state(&after, pos));
    }
}

static void runs_agree_with_the_rules(void)
{
    uint64_t seed = 5;
    pt_game game = {0};
    for (size_t i = 0; i < 300; i++) {
        play_run = pt_run_player_for(i % 2 ? pt_cpu_level() : PT_CPU_PORTABLE);
        random_game(&game, &seed);
        pt_position start = game.start;
        pt_position pos = start;
        pt_plain_clue clues[160];
        pt_move moves[160];
        size_t count = 0;
        for (size_t ply = 0; ply < game.plies && pos.variant != PT_SHATRANJ; ply++) {
            pt_move move = game.moves[ply];
            try_any_clues(&pos, &seed);
            clues[count++] =
                pt_plain_clue_of(pt_role_at(&pos, pt_move_from(move)), pt_bit(pt_move_from(move)),
                                 pt_move_to(move), pt_captured(&pos, move), false);
            pt_play(&pos, move);
            pt_position run = start;
            if (pt_move_kind(move) == PT_MOVE_PLAIN) {
                EXPECT(play_run(&run, clues, count, moves) == count && same_state(&run, &pos));
            } else {
                start = pos;
                count = 0;
            }
        }
    }
    pt_game_free(&game);
}

static bool is_marked(const char *at, bool is_first, pt_mark kind)
{
    char c = *at;
    if (kind == PT_MARK_EVENT)
        return (c && strchr("{;[%*()\xbd", c)) ||
               ((c == '0' || c == '1') && !pt_is_digit(at[1]) &&
                (is_first || (unsigned char)at[-1] < '0' || (at[-1] & 0x80) || at[-1] == '{' ||
                 at[-1] == '}'));
    if (kind == PT_MARK_BRACE)
        return c == '{' || c == '}';
    return c == '\n' || (kind == PT_MARK_QUOTE && (c == '"' || c == '\\'));
}

static void marker_marks_what_it_should(pt_marker *marker)
{
    enum {
        SIZE = 20000
    };
    static char text[SIZE + PT_PADDING];
    uint64_t seed = 6;
    for (size_t i = 0; i < SIZE; i++)
        text[i] = (char)(tap_below(&seed, 3) ? tap_below(&seed, 256) : '0' + tap_below(&seed, 3));
    pt_marks marks = {0};
    REQUIRE(pt_marks_make(&marks, marker, (pt_text){text, SIZE}, '\n'));
    size_t lines = 0;
    for (size_t i = 0; i < SIZE; i++) {
        for (pt_mark kind = 0; kind < PT_MARKS; kind++)
            EXPECT_INT(pt_marks_window(&marks, kind, text + i) & 1,
                       is_marked(text + i, i == 0, kind));
        EXPECT_INT(pt_marks_lines_before(&marks, text + i), lines);
        lines += text[i] == '\n';
    }
    pt_marks_free(&marks);
}

static void markers_agree(void)
{
    marker_marks_what_it_should(pt_mark_portably);
    REQUIRE(setenv("PARTIE_CPU", "portable", 1) == 0);
    EXPECT(pt_marker_choose() == pt_mark_portably);
    REQUIRE(setenv("PARTIE_CPU", "sse2", 1) == 0);
    marker_marks_what_it_should(pt_marker_choose());
    REQUIRE(unsetenv("PARTIE_CPU") == 0);
    marker_marks_what_it_should(pt_marker_choose());
}

int main(void)
{
    tap_run("a run plays what the rules allow, and leaves the position that pt_play does",
            runs_agree_with_the_rules);
    tap_run("the marker of each CPU marks the same bytes", markers_agree);
    return tap_finish();
}
