/* Judges how the scores of a game are meant: in pawns or centipawns, from whose side, and whether a
 * mate counts moves or plies. A score whose meaning the game does not show becomes unknown. */
#ifndef PT_GAME_EVAL_UNITS_H
#define PT_GAME_EVAL_UNITS_H

#include "game/comment_commands.h"
#include "game/game.h"

/* Who made the main-line move PLY of GAME. */
static inline pt_color pt_game_mover(const pt_game *game, size_t ply)
{
    return (pt_color)((game->start.turn + ply + 1) % 2);
}

typedef struct pt_score_style {
    double integers_per_pawn; /* 1 or 100; NAN if that is not known */
    double blacks_sign;       /* -1 if Black's engine scores for itself, 1 if for White, or NAN */
    bool mates_count_moves;   /* even in the forms that mostly count plies */
} pt_score_style;

/* PLIES has the parsed data of the start and of each main-line move of GAME. */
pt_score_style pt_score_style_of(const pt_game *game, const pt_move_data *plies);

/* Turns the parsed score of a move by MOVER into pawns or moves to mate, for White. */
void pt_score_style_apply(const pt_score_style *style, pt_color mover, pt_move_data *data);

/* Gives the PLIES that have no score yet the one that ChessBase's list [%evp] has for them. */
void pt_evals_add_chessbase_list(const pt_game *game, pt_move_data *plies);

#endif
