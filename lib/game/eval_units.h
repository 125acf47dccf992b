/* Infers what the scores of a game mean: whether they are pawns or centipawns, whether they are
 * from White's side or the mover's, and whether a mate is counted in moves or in plies. If the game
 * does not show what a score means, the score becomes NAN. */
#ifndef PT_GAME_EVAL_UNITS_H
#define PT_GAME_EVAL_UNITS_H

#include "game/comment_parser.h"
#include "game/game.h"

/* Who made the main-line move PLY of GAME. */
static inline pt_color pt_game_mover(const pt_game *game, size_t ply)
{
    return (pt_color)((game->start.turn + ply + 1) % 2);
}

/* What a score with no decimal point means. */
typedef enum pt_integer_unit {
    PT_INTEGERS_PAWNS,
    PT_INTEGERS_CENTIPAWNS,
    PT_INTEGERS_BEFORE_COMMA, /* "1,20" is 1.20 pawns */
    PT_INTEGERS_UNKNOWN
} pt_integer_unit;

typedef struct pt_score_style {
    pt_integer_unit integers;
    double blacks_sign;     /* -1 if Black's engine scores for itself, 1 if for White, or NAN */
    bool mates_count_moves; /* even in the forms that mostly count plies */
} pt_score_style;

/* PLIES has the parsed data of the start and of each main-line move of GAME. */
pt_score_style pt_score_style_of(const pt_game *game, const pt_move_data *plies);

/* Turns the parsed score of a move by MOVER into pawns or moves to mate, for White. */
void pt_score_style_apply(const pt_score_style *style, pt_color mover, pt_move_data *data);

/* ChessBase lists the scores of a whole game in one [%evp] command before the first move. This
 * copies them to those PLIES that have no score yet. */
void pt_evals_add_chessbase_list(const pt_game *game, pt_move_data *plies);

#endif
