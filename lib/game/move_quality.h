/* Judges moves from the evaluations before and after them, by the definitions of Lichess: the win
 * chance, the centipawn loss, the accuracy, and whether a move is a mistake. partie-fields(7) gives
 * the formulas.
 *
 * Every evaluation here is in centipawns for White. A forced mate is INFINITY if White gives it and
 * -INFINITY if Black does, because its length never matters. An unknown evaluation is NAN, and so
 * is every number that is computed from one. */
#ifndef PT_GAME_MOVE_QUALITY_H
#define PT_GAME_MOVE_QUALITY_H

#include "game/comment_parser.h"
#include "rules/position.h"

/* What Lichess assumes for the usual starting position. */
#define PT_START_CENTIPAWNS 15.0

typedef enum pt_judgement {
    PT_NO_JUDGEMENT, /* a good enough move, or an evaluation is unknown */
    PT_INACCURACY,   /* ?! */
    PT_MISTAKE,      /* ? */
    PT_BLUNDER       /* ?? */
} pt_judgement;

/* The evaluation in DATA, which describes the position after a move by MOVER. A mate in 0 means
 * that this move gave checkmate. */
double pt_centipawns_of(const pt_move_data *data, pt_color mover);

/* White's win chance, in percent. */
double pt_win_chance(double centipawns);

/* These describe a move by MOVER that changed the evaluation from BEFORE to AFTER. */
pt_judgement pt_judge_move(double before, double after, pt_color mover);
double pt_centipawn_loss(double before, double after, pt_color mover); /* from 0 to 2000 */
double pt_move_accuracy(double before, double after, pt_color mover);  /* in percent */

/* These describe all moves of PLAYER in a game. CENTIPAWNS has the evaluations of the start and
 * after each of the PLIES, of which FIRST_MOVER played the first. Moves that lack one of their two
 * evaluations are left out. */
double pt_game_accuracy(const double *centipawns, size_t plies, pt_color first_mover,
                        pt_color player);
double pt_mean_centipawn_loss(const double *centipawns, size_t plies, pt_color first_mover,
                              pt_color player);

#endif
