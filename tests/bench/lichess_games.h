/* Invents games in the form of Lichess's monthly dumps: their tags, a clock after each move, and
 * evaluations in one game of twelve. */
#ifndef BENCH_LICHESS_GAMES_H
#define BENCH_LICHESS_GAMES_H

#include "plausible_moves.h"

/* No game takes more bytes. */
#define LICHESS_GAME_SIZE 32768

/* Writes one game at TO, and returns its end. It depends only on OPENINGS, SEED and its NUMBER, and
 * no two numbers give the same Site. */
char *write_lichess_game(char *to, const opening_node *openings, uint64_t seed, uint64_t number);

#endif
