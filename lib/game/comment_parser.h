/* Parses the clock time and the evaluation that programs write in the comment on a move:
 *
 *     [%clk 1:30:00] [%emt 12] [%eval 0.31]    Lichess, ChessBase and many others
 *     +0.31/18 0.2s                            cutechess, fastchess, XBoard, Fritz
 *     +0.31 18/24 1200 345678                  OpenBench
 *     (e2-e4 e7-e5) +0.31/18 12                Arena
 *     d=26, mt=8000, tl=1790000, wv=0.31,      TCEC
 *     Stockfish 6: 18:+0.31                    Scid
 *
 * One comment does not always show its units: [%clk 1:30] may be 90 seconds or 90 minutes, and
 * [%eval 35] pawns or centipawns. So this module only records the form of each number. Other code
 * should use game/clocks_and_evals.h, which infers the units from the whole game. */
#ifndef PT_GAME_COMMENT_PARSER_H
#define PT_GAME_COMMENT_PARSER_H

#include <math.h>

#include "base/text.h"

/* How a time is written. It is stored as if the part before a single colon were minutes. */
typedef enum pt_time_form {
    PT_TIME_CERTAIN,  /* 1:30:00, or a number of seconds */
    PT_TIME_MINUTES,  /* 1:30.5, which can only be minutes and seconds */
    PT_TIME_TWO_PART, /* 1:30, which may be hours and minutes */
    PT_TIME_DGT       /* 1:30.25, which on a DGT clock is hours, minutes and seconds */
} pt_time_form;

/* How a score is written. It is stored with its own sign and unit. */
typedef enum pt_score_form {
    PT_SCORE_NONE,
    PT_SCORE_WHITES,  /* pawns or moves to mate, from White's side */
    PT_SCORE_COMMA,   /* [%eval 1,05]: the same, and certainly written with a decimal comma */
    PT_SCORE_INTEGER, /* [%eval 35], from White's side, in pawns or centipawns */
    PT_SCORE_TCEC,    /* from White's side; a mate counts plies */
    /* Programs differ in the side from which they give these. */
    PT_SCORE_ENGINE,  /* +0.35/18, mostly from the mover's side; a mate counts plies */
    PT_SCORE_ARENA,   /* (e2-e4) +0.35/18, mostly from the mover's side; a mate counts moves */
    PT_SCORE_UNSIGNED /* 0.35/18, from White's side in Fritz and from the mover's in others */
} pt_score_form;

/* A number that is not known is NAN. */
typedef struct pt_move_data {
    double clock; /* seconds left after the move */
    double spent; /* seconds that the move took */
    double eval;  /* pawns, for White */
    double mate;  /* moves to mate, negative if Black gives it */
    double depth;
    pt_time_form clock_form, spent_form;
    pt_score_form score_form;
} pt_move_data;

#define PT_NO_MOVE_DATA                                                                            \
    ((pt_move_data){.clock = NAN, .spent = NAN, .eval = NAN, .mate = NAN, .depth = NAN})

/* Adds what COMMENT says to DATA. A command such as [%eval] takes priority over an engine's text.
 */
void pt_move_data_parse(pt_text comment, pt_move_data *data);

#endif
