/* Seeded games with all that is hard to write and read back: variations, NAGs, set-ups, and text
 * that looks like PGN's own syntax. */
#ifndef TESTS_RANDOM_GAME_H
#define TESTS_RANDOM_GAME_H

#include "tap.h"

#include "game/edit.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "game/walk.h"
#include "notation/fen.h"
#include "rules/moves.h"

static inline pt_text random_words(pt_game *game, uint64_t *seed)
{
    static const char *const words[] = {"good",
                                        "e4",
                                        "1-0",
                                        "1.",
                                        "2...",
                                        "(",
                                        ")",
                                        "{",
                                        "}",
                                        ";",
                                        "%",
                                        "\"",
                                        "\\",
                                        "\"]",
                                        "[Event",
                                        "\"x\"]",
                                        "$1",
                                        "*",
                                        "Ünï",
                                        "Карпов",
                                        "[%clk 0:01:00]",
                                        "<script>",
                                        "1/2-1/2",
                                        "\\\"",
                                        "--",
                                        "O-O",
                                        "½",
                                        "averyveryveryveryveryveryverylongword"};
    pt_buffer text = {0};
    for (size_t count = 1 + tap_below(seed, 1 + tap_below(seed, 40)); count; count--) {
        pt_buffer_add_string(&text, words[tap_below(seed, PT_COUNT(words))]);
        pt_buffer_add_string(&text, count > 1 ? " " : "");
    }
    pt_text kept = pt_game_copy_text(game, pt_buffer_text(&text));
    pt_buffer_free(&text);
    return kept;
}

static inline void random_start(pt_game *game, uint64_t *seed)
{
    static const struct {
        pt_variant variant;
        const char *fen;
    } starts[] = {
        {PT_CHESS, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq - 3 17"},
        {PT_CHESS, "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N w - - 0 98"},
        {PT_CHESS, "1Q4Q1/8/8/1Q4Q1/3k4/7K/q1q5/8 b - - 0 1"},
        {PT_CHESS960, "1rk2r2/pppppppp/8/8/8/8/PPPPPPPP/1RK2R2 w KQkq - 0 1"},
        {PT_SHATRANJ, "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1"},
    };
    size_t index = tap_below(seed, 2 * PT_COUNT(starts));
    pt_position_start(&game->start, PT_CHESS);
    if (index >= PT_COUNT(starts))
        return;
    pt_fen fen;
    REQUIRE(pt_fen_parse(pt_text_of(starts[index].fen), starts[index].variant, &fen, NULL) ==
            PT_OK);
    pt_game_set_start(game, &fen.pos);
}

static inline void random_step(pt_game *game, pt_line_stack *lines, uint64_t *seed, bool has_notes)
{
    size_t choice = has_notes ? tap_below(seed, 16) : 15;
    pt_move_list list;
    pt_legal_moves(&lines->line.after, &list);
    if (choice == 0) {
        pt_game_add_comment(game, random_words(game, seed));
    } else if (choice == 1) {
        pt_game_add_annotation(game, PT_ANNOTATION_NAG, (unsigned)tap_below(seed, 256));
    } else if (choice == 2 && lines->line.has_moves) {
        REQUIRE(pt_line_stack_push(lines));
        pt_game_add_annotation(game, PT_VARIATION_START, 0);
    } else if (choice <= 5 && lines->depth) {
        pt_line_stack_pop(lines);
        pt_game_add_annotation(game, PT_VARIATION_END, 0);
    } else if (list.count) {
        pt_move move = list.moves[tap_below(seed, list.count)];
        pt_line_stack_play(lines, move);
        if (lines->depth)
            pt_game_add_annotation(game, PT_VARIATION_MOVE, move);
        else
            pt_game_add_move(game, move);
    }
}

static inline void random_game(pt_game *game, uint64_t *seed)
{
    static const char *const names[] = {"Event", "Site", "Round", "White", "Black", "Annotator"};
    pt_game_clear(game);
    for (size_t i = 0; i < PT_COUNT(names); i++)
        pt_game_set_tag(game, pt_text_of(names[i]), random_words(game, seed));
    random_start(game, seed);
    pt_line_stack lines = {0};
    pt_line_stack_start(&lines, &game->start);
    bool has_notes = tap_below(seed, 3) > 0;
    for (size_t steps = tap_below(seed, 160); steps; steps--)
        random_step(game, &lines, seed, has_notes);
    for (; lines.depth; lines.depth--)
        pt_game_add_annotation(game, PT_VARIATION_END, 0);
    pt_line_stack_free(&lines);
    game->result = (pt_result)tap_below(seed, 4);
    REQUIRE(!game->failed);
}

#endif
