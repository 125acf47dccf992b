/* What the tests of rules and notation share. */
#ifndef TESTS_POSITIONS_H
#define TESTS_POSITIONS_H

#include "notation/fen.h"
#include "notation/move_spec.h"
#include "tap.h"

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
#define SHATRANJ_START "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1"

static inline pt_position position_in(pt_variant variant, const char *text)
{
    pt_fen fen;
    REQUIRE(pt_fen_parse(pt_text_of(text), variant, &fen, NULL) == PT_OK);
    return fen.pos;
}

/* Plays the moves of TEXT, and lists them in MOVES, unless that is NULL. Returns their number. */
static inline size_t play_all(pt_position *pos, const char *text, pt_move *moves)
{
    size_t count = 0;
    pt_text rest = pt_text_of(text);
    for (pt_text word; (word = pt_text_word(&rest)).size; count++) {
        pt_move move = PT_NO_MOVE;
        if (pt_move_parse(pos, &pt_english, word, &move) != PT_OK)
            tap_note("%.*s cannot be played in: %s", PT_TEXT_ARG(word), text);
        REQUIRE(move != PT_NO_MOVE);
        pt_play(pos, move);
        if (moves)
            moves[count] = move;
    }
    return count;
}

static inline pt_position position_after(const char *fen, const char *moves)
{
    pt_position pos = position_in(PT_CHESS, fen);
    play_all(&pos, moves, NULL);
    return pos;
}

/* Valid until the next call. */
static inline pt_text fen_of(const pt_position *pos)
{
    static char text[PT_FEN_SIZE];
    return pt_text_between(text, pt_fen_format(text, pos));
}

/* Calls VISIT with the positions of GAMES seeded random games, of all variants. */
static inline void visit_random_games(unsigned games, void (*visit)(const pt_position *pos,
                                                                    const pt_move_list *legal))
{
    static const struct {
        pt_variant variant;
        const char *fen;
    } starts[] = {
        {PT_CHESS, START},
        {PT_CHESS, KIWIPETE},
        {PT_CHESS, "4k3/pppppppp/8/q6r/Q6R/8/PPPPPPPP/4K3 w - - 0 1"},
        {PT_CHESS, "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1"},
        {PT_CHESS960, "qrk3rb/pp2pppp/2n5/8/8/2N5/PP2PPPP/QRK3RB w GBgb - 0 1"},
        {PT_CHESS960, "4rkr1/pppppppp/8/8/8/8/PPPPPPPP/R5KR w HAge - 0 1"},
        {PT_SHATRANJ, SHATRANJ_START},
        {PT_SHATRANJ, "2bkq2r/6P1/8/8/8/8/1p6/R1BKQ3 w - - 0 1"},
    };
    uint64_t seed = 1851;
    for (unsigned game = 0; game < games; game++) {
        size_t start = game % PT_COUNT(starts);
        pt_position pos = position_in(starts[start].variant, starts[start].fen);
        for (unsigned ply = 0; ply < 160; ply++) {
            pt_move_list legal;
            pt_legal_moves(&pos, &legal);
            uint64_t failures = tap.failures;
            visit(&pos, &legal);
            pt_text fen = fen_of(&pos);
            if (tap.failures > failures)
                tap_note("in %s %.*s", pt_variant_name(pos.variant), PT_TEXT_ARG(fen));
            if (legal.count == 0)
                break;
            pt_play(&pos, legal.moves[tap_below(&seed, legal.count)]);
        }
    }
}

#endif
