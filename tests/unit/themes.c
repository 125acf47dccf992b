/* Properties of the tactical themes, on random games. */
#include "tap.h"

#include "notation/fen.h"
#include "tactics/themes.h"

enum {
    GAMES = 150,
    MOST_PLIES = 120,
    PUZZLE_PLIES = 6
};

typedef struct random_line {
    pt_position positions[MOST_PLIES + 1];
    pt_move moves[MOST_PLIES];
    size_t plies;
} random_line;

static void append(random_line *line, pt_move move)
{
    line->moves[line->plies] = move;
    line->positions[line->plies + 1] = line->positions[line->plies];
    pt_play(&line->positions[++line->plies], move);
}

/* Captures are preferred, so that the games have tactics. */
static void play_randomly(random_line *line, uint64_t *seed)
{
    line->plies = 0;
    pt_position_start(line->positions, PT_CHESS);
    for (size_t length = 1 + tap_below(seed, MOST_PLIES); line->plies < length;) {
        const pt_position *pos = &line->positions[line->plies];
        pt_move_list list;
        pt_legal_moves(pos, &list);
        if (!list.count)
            return;
        pt_move move = list.moves[tap_below(seed, list.count)];
        for (int tries = 0; tries < 3 && !pt_captured(pos, move); tries++)
            move = list.moves[tap_below(seed, list.count)];
        append(line, !tap_below(seed, 200) && !pt_checkers(pos) ? PT_NULL_MOVE : move);
    }
}

static void swap_colors(random_line *swapped, const random_line *line)
{
    swapped->plies = 0;
    swapped->positions[0] = line->positions[0];
    pt_position_swap_colors(swapped->positions);
    for (size_t i = 0; i < line->plies; i++) {
        pt_move move = line->moves[i];
        append(swapped, move == PT_NULL_MOVE ? move : move ^ pt_move_of(56, 56, 0));
    }
}

static pt_played_line part_of(const random_line *line, size_t first, size_t plies)
{
    return (pt_played_line){line->positions + first, line->moves + first, plies, PT_UNFINISHED};
}

static void colors_do_not_matter(void)
{
    static random_line lines[2];
    uint64_t seed = 1;
    size_t hits = 0;
    pt_buffer names[2] = {0};
    for (size_t game = 0; game < GAMES; game++) {
        play_randomly(&lines[0], &seed);
        swap_colors(&lines[1], &lines[0]);
        size_t plies = lines[0].plies;
        const pt_played_line whole[2] = {part_of(&lines[0], 0, plies),
                                         part_of(&lines[1], 0, plies)};
        for (size_t i = 0; i < plies; i++) {
            for (pt_theme theme = 0; theme < PT_THEMES; theme++) {
                bool begins = pt_theme_begins(theme, &whole[0], i);
                hits += begins;
                EXPECT_INT(pt_theme_begins(theme, &whole[1], i) != 0, begins);
            }
            for (size_t side = 0; side < 2; side++) {
                pt_played_line puzzle =
                    part_of(&lines[side], i, PT_MIN(plies - i, (size_t)PUZZLE_PLIES));
                names[side].size = 0;
                pt_add_themes(&names[side], &puzzle, 1);
            }
            EXPECT(pt_text_equal(pt_buffer_text(&names[0]), pt_buffer_text(&names[1])));
        }
    }
    EXPECT(hits > GAMES);
    pt_buffer_free(&names[0]);
    pt_buffer_free(&names[1]);
}

static int exchange_value(const char *fen_text, pt_square from, pt_square to)
{
    pt_fen fen;
    REQUIRE(pt_fen_parse(pt_text_of(fen_text), PT_CHESS, &fen, NULL) == PT_OK);
    return pt_exchange_value(&fen.pos, pt_move_of(from, to, PT_MOVE_NORMAL));
}

static void exchanges_use_legal_captures(void)
{
    enum {
        D2 = 11,
        D5 = 35
    };
    EXPECT_INT(exchange_value("4k3/8/4p3/3n4/8/8/3R4/6K1 w - - 0 1", D2, D5), -2);
    EXPECT_INT(exchange_value("4k3/8/4p3/3n4/8/8/3R4/3R2K1 w - - 0 1", D2, D5), -1);
    EXPECT_INT(exchange_value("4k3/8/4p3/3n4/8/8/3R4/4R1K1 w - - 0 1", D2, D5), 3);
    EXPECT_INT(exchange_value("3qk3/8/8/3n4/8/8/3R4/3R2K1 w - - 0 1", D2, D5), 3);
}

int main(void)
{
    tap_run("a game with the colours swapped has the same themes", colors_do_not_matter);
    tap_run("an exchange counts batteries, and no pinned piece", exchanges_use_legal_captures);
    return tap_finish();
}
