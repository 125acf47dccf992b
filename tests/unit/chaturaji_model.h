/* A second implementation of chaturaji, written from partie-rules(7). It keeps a list of pieces,
 * and tests each pair of squares against the sentences of that page. It shares no code with the
 * library. */
#ifndef TESTS_CHATURAJI_MODEL_H
#define TESTS_CHATURAJI_MODEL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct model_piece {
    char letter; /* one of "PBHEK", or 0 once it is captured */
    int x, y;    /* a1 is 0, 0 */
} model_piece;

/* The pieces 8 * N to 8 * N + 7 belong to army N. */
typedef struct model {
    model_piece pieces[32];
    int dice, army, throws_made;
    int score[4];
    bool took_king[4][4], lost_king[4];
} model;

static inline model model_start(int dice)
{
    static const char *const squares[] = {"h1h2h3h4g1g2g3g4", "a1b1c1d1a2b2c2d2",
                                          "a8a7a6a5b8b7b6b5", "h8g8f8e8h7g7f7e7"};
    model game = {.dice = dice};
    for (size_t i = 0; i < 32; i++) {
        const char *name = squares[i / 8] + i % 8 * 2;
        game.pieces[i] = (model_piece){"BHEKPPPP"[i % 8], name[0] - 'a', name[1] - '1'};
    }
    return game;
}

/* The index of the piece on a square, or -1. */
static inline int model_at(const model *game, int x, int y)
{
    for (int i = 0; i < 32; i++)
        if (game->pieces[i].letter && game->pieces[i].x == x && game->pieces[i].y == y)
            return i;
    return -1;
}

static inline int model_count(const model *game, int first, int end, char letter)
{
    int count = 0;
    for (int i = first; i < end; i++)
        count += game->pieces[i].letter == letter;
    return count;
}

static inline bool model_is_over(const model *game)
{
    return model_count(game, 0, 32, 'K') <= 1;
}

static inline int model_distance_to_far_edge(int army, int x, int y)
{
    return (const int[]){x, 7 - y, 7 - x, y}[army];
}

static inline int model_distance_from_left(int army, int x, int y)
{
    return (const int[]){y, x, 7 - y, 7 - x}[army];
}

static inline bool model_is_between(int a, int middle, int b)
{
    return (a < middle && middle < b) || (b < middle && middle < a);
}

static inline bool model_is_blocked(const model *game, model_piece mover, int x, int y)
{
    for (const model_piece *other = game->pieces; other < game->pieces + 32; other++)
        if (other->letter && ((other->x == x && model_is_between(mover.y, other->y, y)) ||
                              (other->y == y && model_is_between(mover.x, other->x, x))))
            return true;
    return false;
}

/* Whether piece I may move to X, Y after THROWN, which is 0 for any throw. */
static inline bool model_allows(const model *game, int thrown, int i, int x, int y)
{
    static const char *const moved_by[] = {"PBHEK", "KP", "B", "H", "E", "KP", "E"};
    model_piece mover = game->pieces[i];
    int dx = abs(x - mover.x), dy = abs(y - mover.y), army = i / 8;
    if (!mover.letter || army != game->army || !strchr(moved_by[thrown], mover.letter))
        return false;
    bool fits = false;
    if (mover.letter == 'K')
        fits = dx <= 1 && dy <= 1;
    if (mover.letter == 'E')
        fits = dx * dy == 0 && !model_is_blocked(game, mover, x, y);
    if (mover.letter == 'H')
        fits = dx * dy == 2;
    if (mover.letter == 'B')
        fits = dx == 2 && dy == 2;
    if (mover.letter == 'P')
        fits = model_distance_to_far_edge(army, x, y) + 1 ==
                   model_distance_to_far_edge(army, mover.x, mover.y) &&
               dx + dy == (model_at(game, x, y) < 0 ? 1 : 2);
    if (!fits || model_is_over(game))
        return false;
    int victim = model_at(game, x, y);
    return victim < 0 || victim / 8 != army;
}

static inline void model_capture(model *game, int victim)
{
    static const char by_value[] = " PBHEK";
    int army = game->army;
    char letter = game->pieces[victim].letter;
    game->pieces[victim].letter = 0;
    game->score[army] += (int)(strchr(by_value, letter) - by_value);
    if (letter == 'K')
        game->took_king[army][victim / 8] = game->lost_king[victim / 8] = true;
    const bool *took = game->took_king[army];
    if (took[0] + took[1] + took[2] + took[3] == 3 && !game->lost_king[army] &&
        game->score[army] < 54)
        game->score[army] = 54;
}

/* Four boats fill a square of two by two if no two of them are more than one step apart. */
static inline bool model_boats_touch(const model *game)
{
    if (model_count(game, 0, 32, 'B') != 4)
        return false;
    for (const model_piece *a = game->pieces; a < game->pieces + 32; a++)
        for (const model_piece *b = game->pieces; a->letter == 'B' && b < a; b++)
            if (b->letter == 'B' && (abs(a->x - b->x) > 1 || abs(a->y - b->y) > 1))
                return false;
    return true;
}

static inline void model_promote(model *game)
{
    for (int place = 0; place < 8; place++) {
        char letter = "BHEKKEHB"[place];
        for (int i = 0; i < 32; i++) {
            model_piece *pawn = &game->pieces[i];
            int army = i / 8;
            if (pawn->letter == 'P' && model_distance_to_far_edge(army, pawn->x, pawn->y) == 0 &&
                model_distance_from_left(army, pawn->x, pawn->y) == place &&
                !model_count(game, army * 8, army * 8 + 8, letter))
                pawn->letter = letter;
        }
    }
}

static inline void model_end_throw(model *game)
{
    if (++game->throws_made >= game->dice) {
        game->throws_made = 0;
        game->army = (game->army + 1) % 4;
    }
}

static inline void model_play(model *game, int i, int x, int y)
{
    int victim = model_at(game, x, y);
    if (victim >= 0)
        model_capture(game, victim);
    game->pieces[i].x = x;
    game->pieces[i].y = y;
    if (game->pieces[i].letter == 'B' && model_boats_touch(game))
        for (int other = 0; other < 32; other++)
            if (other != i && game->pieces[other].letter == 'B')
                model_capture(game, other);
    model_promote(game);
    model_end_throw(game);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static inline uint64_t model_perft(const model *game, unsigned depth)
{
    if (depth == 0)
        return 1;
    uint64_t count = 0;
    bool can_move = false;
    for (int i = game->army * 8; i < game->army * 8 + 8; i++) {
        for (int square = 0; square < 64; square++) {
            if (!model_allows(game, 0, i, square % 8, square / 8))
                continue;
            model next = *game;
            if (depth > 1)
                model_play(&next, i, square % 8, square / 8);
            count += model_perft(&next, depth - 1);
            can_move = true;
        }
    }
    if (can_move || model_is_over(game))
        return count;
    model next = *game;
    model_end_throw(&next);
    return model_perft(&next, depth - 1);
}

#endif
